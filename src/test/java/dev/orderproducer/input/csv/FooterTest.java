package dev.orderproducer.input.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows under a table are dropped only where the user has declared them. */
class FooterTest {
  @TempDir Path folder;

  /** The rows have a slash for each line end. */
  private static Ended read(String rows, Object... flags) {
    return Invoked.pipe(
        rows.replace('/', '\n') + "\n",
        "-",
        "--format",
        "csv",
        "--key-field",
        "id",
        "--dry-run",
        flags);
  }

  private static List<String> keys(Ended run) {
    return run.exits(0).lines().stream().map(line -> line.split("\t", -1)[0]).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,n/A1,1/Totally,2/TOTAL:,3                 | --footer total
          id,n/A1,1/Totally,2//,Total 3/Printed today  | --footer Total
          id,n/A1,1/Totally,2/End,2/Total,3/Page,1     | --footer Page --footer End
          Idle/id,n/A1,1/Totally,2/id count,2          | --footer id
          """)
  void theTableEndsBeforeTheFirstMatch(String rows, String flags) {
    assertThat(keys(read(rows, (Object) flags.split(" ")))).containsExactly("A1", "Totally");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,n/A1,1/A2,2              | none of the last 20 rows
          id,n                        | none of the last 20 rows
          ''                          | lacks its footer
          id,n/End,1/End of file,2    | stdin:2: --footer End matches this row and the one on line 3
          id,n/A1,1/End,1/A2,2        | stdin:4: this row may be an order
          id,n/A1,1/End,1/Page 1,2    | give --footer End --footer Page
          id,n/1,1/End/2,a,b          | stdin:4: this row may be an order
          id,n/A1,1/Subtotal,1/End,1  | give --footer Subtotal --footer End
          """)
  void aFileThatDoesNotFitItsFooterIsRefusedDespiteRejects(String rows, String says) {
    read(rows, "--footer", "End", "--rejects", folder.resolve("rejects.jsonl")).exits(2).says(says);
  }

  @Test
  void onlyTheLastTwentyRowsAreSearched() {
    assertThat(keys(read("id,n/A1,1/End" + "/note".repeat(19), "--footer", "End")))
        .containsExactly("A1");
    read("id,n/A1,1/End" + "/note".repeat(20), "--footer", "End")
        .exits(2)
        .says("none of the last 20");
  }

  @Test
  void theFlagExcludesTwoOthers() {
    read("id/1", "--footer", "End", "--skip-footer", "0").exits(2).says("not both");
    read("id/1", "--footer", "End", "--growing").exits(2).says("not both");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Summe",
        "GESAMT:",
        "Zwischensumme",
        "Total général",
        "Sous-total :",
        "Suma",
        "Totale complessivo",
        "Eindtotaal",
        "Total geral",
        "Soma",
        "合計",
        "总计："
      })
  void aTotalIsKnownInManyLanguages(String label) {
    for (String amount : List.of("19,90", "19,90 EUR", "1990円")) {
      String rows = "id;item;price/A1;apple;1/" + label + ";;" + amount;

      read(rows)
          .exits(2)
          .says("stdin:3: the last row looks like a sheet's totals", "--skip-footer 1");
      assertThat(keys(read(rows, "--skip-footer", "1"))).containsExactly("A1");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,qty,item",
        "ID,Item,QTY",
        "\uFEFF\"id\",\"item\",\"qty\"",
        "note,id,item,qty",
        "id, item, qty",
        "id,amount,item",
        "9,fig,1id,qty,item"
      })
  void aSecondHeaderRefusesTheFileAndIsNoReject(String header) {
    read(
            "id,item,qty/1,apple,2/" + header + "/2,3,mango",
            "--rejects",
            folder.resolve("rejects.jsonl"))
        .exits(2)
        .says("stdin:3: the row repeats the header");
  }

  @Test
  void aRowWithOnlySomeNamesIsAnOrder() {
    assertThat(keys(read("id,item,qty/7,item,qty/id,fig,1"))).containsExactly("7", "id");
  }

  @Test
  void declaredColumnsHideNeitherAMovedColumnNorASecondFile() {
    read("id,b,a/1,2,3,", "--columns", "id,a,b,", "--skip-lines", "1")
        .exits(2)
        .says("stdin:1:", "another sequence");
    read("1,2/\uFEFF3,4", "--columns", "id,a").exits(2).says("stdin:2:", "byte order mark");
  }

  @Test
  void theAdviceCoversTheRowsBetweenTwoTotals() {
    read("id,n/1,5/2,6/Subtotal,11/VAT,2/Total,13").exits(2).says("--skip-footer 3");
  }
}
