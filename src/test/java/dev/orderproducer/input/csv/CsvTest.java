package dev.orderproducer.input.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  private static final List<String> CLEAN =
      List.of("7\t{\"id\":\"7\",\"total\":\"19,90\"}", "8\t{\"id\":\"8\",\"total\":\"NULL\"}");

  @TempDir Path folder;

  private static Ended csv(String text, Object... flags) {
    return Invoked.pipe(text, "-", "--format", "csv", "--dry-run", flags);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,total\n7,\"19,90\"\n8,NULL\n",
        "\uFEFF\"id\",\"total\"\n\"7\",\"19,90\"\n\"8\",\"NULL\"",
        "id;total\r\n7;19,90\r\n8;NULL\r\n",
        "id\ttotal\r7\t19,90\r8\tNULL\r",
        "id|total\n7|19,90\n8|NULL\n",
        "sep=:\r\nid:total\r\n7:19,90\r\n8:NULL\r\n",
        "\n;\nid;total\n\n7;19,90\n;\n ; \n8;NULL\n\n",
        "id;total;;\n7;19,90;;\n8;NULL\n"
      })
  void aTableReadsTheSameHoweverItIsSaved(String text) {
    assertThat(csv(text, "--key-field", " ID ").exits(0).lines()).isEqualTo(CLEAN);
    assertThat(csv(text, "--no-key").exits(0).lines())
        .isEqualTo(CLEAN.stream().map(line -> line.substring(1)).toList());
  }

  @Test
  void titlesAreSkippedAndMentioned() {
    Ended run =
        csv("Orders, March;\n\nExported today\nid;total\n7;19,90\n8;NULL\n", "--key-field", "id");
    assertThat(run.exits(0).says("stdin:1: skipped as a title", "stdin:3: skipped").lines())
        .isEqualTo(CLEAN);
  }

  @Test
  void aRowTooFullForATitleNeedsSkipLines() {
    String text = "6;5,00\nid;total\n7;19,90\n8;NULL\n";
    csv(text, "--key-field", "id").exits(2).says("stdin:1: ", "--skip-lines 1");
    assertThat(csv(text, "--key-field", "id", "--skip-lines", 1).lines()).isEqualTo(CLEAN);
    csv(text + "9\n", "--key-field", "id", "--skip-lines", 1).exits(2).says("stdin:5: ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Orders\nid;total\n7;1\n", "Orders,\nid,total\n7,1\n"})
  void withoutAKeyATitleIsNotTakenForTheHeader(String text) {
    csv(text, "--no-key").exits(2).says("--skip-lines 1");
  }

  @Test
  void aSeparatorThatIsAmbiguousIsAskedFor() {
    String text = "item;price, net\npear;19,90\n";
    csv(text, "--no-key").exits(2).says("--delimiter");
    assertThat(csv(text, "--no-key", "--delimiter", ";").lines())
        .containsExactly("\t{\"item\":\"pear\",\"price, net\":\"19,90\"}");
    assertThat(csv(text + "fig;2\n", "--no-key").exits(0).lines()).hasSize(2);
  }

  @Test
  void withoutAKeyFlagTheColumnsAreListed() {
    csv("Title\nid;total\n7;1\n").exits(2).says("--no-key", "'id', 'total'");
    csv("id;total\n7;1\n", "--key-field", "order")
        .exits(2)
        .says("no column 'order'", "'id', 'total'");
  }

  @Test
  void namesThatClashMustBeSpelledExactly() {
    assertThat(csv("id,ID\n1,2\n", "--key-field", "ID").out()).startsWith("2\t");
    csv("id,ID\n1,2\n", "--key-field", "Id").exits(2).says("exactly");
  }

  @Test
  void aKeyFieldMayShareItsNameWithACommand() {
    assertThat(csv("consume\n1\n", "--key-field", "consume").exits(0).out()).startsWith("1\t");
  }

  @Test
  void manyBadRowsGiveTheFirstTenAndTheTotal() {
    String text = "id,n\n" + "1,2,3\n".repeat(176) + "2,fine\n";
    Ended run =
        csv(text, "--key-field", "id")
            .exits(2)
            .says("stdin:2: the row has 3 cells", "stdin:11: ", "176 problems");
    assertThat(run.err().lines().filter(line -> line.startsWith("stdin:"))).hasSize(10);
    assertThat(
            csv(text, "--key-field", "id", "-v")
                .err()
                .lines()
                .filter(line -> line.startsWith("stdin:")))
        .hasSize(176);
  }

  static Stream<Arguments> problems() {
    return Stream.of(
        arguments("id,n\n1,a\n2,\"b\n3,c\n", "stdin:3: a quote opens"),
        arguments("id,n\n1,\"a\"b\n", "stdin:2: text follows a closing quote"),
        arguments("id,n\n1,\"a\nb\"\n2\n", "stdin:4: the row has 1 cell"),
        arguments("id,n,n\n1,2,3\n", "stdin:1: the column name 'n' is repeated"),
        arguments("id,n\n ,2\n", "stdin:2: the key 'id' is empty"),
        arguments(
            "id,n,sum\n1,a,2\nTotal,,2\n,,\n", "stdin:3: the last row looks like a sheet's totals"),
        arguments("id,\n1,2\n", "stdin:2: column 2 is filled but has no name"),
        arguments("id,n\n1,2\n\uFEFFid,n\n", "stdin:3: the row repeats the header"));
  }

  @ParameterizedTest
  @MethodSource("problems")
  void aProblemNamesItsLineAndCause(String text, String message) {
    assertThat(csv(text, "--key-field", "id").exits(2).says(message).out()).isEmpty();
  }

  @Test
  void aWorkbookIsToldToSaveAsCsv() {
    Invoked.run(folder.resolve("Orders.XLSX"), "--format", "csv")
        .exits(2)
        .says("save the sheet as CSV");
  }

  @Test
  void aLongCellIsEscapedWhole() {
    String cell = "é" + "😀\\".repeat(100_000);
    assertThat(Ended.parse(csv("n\n" + cell, "--no-key").exits(0).out()).get("n").asText())
        .isEqualTo(cell);
  }

  @Test
  void aRowPastALimitIsRefused() {
    csv("id\n1" + ",".repeat(16_384), "--key-field", "id")
        .exits(2)
        .says("stdin:2: ", "more than 16384 cells");
    csv("id,n\n1," + "\u0001".repeat(3_000_000), "--key-field", "id")
        .exits(2)
        .says("stdin:2: ", "16 MB as JSON");
  }

  /** Checkpoints hold a digest of these bytes. */
  @Test
  void theSpellingOfARowIsFixed() {
    JsonNode envelope =
        csv("é😀\\,b\n\"\"\"/\\\n\t\u001f\u007f\",é😀\u2028\n", "--no-key", "-o", "json").json();
    assertThat(envelope.get("value").asText())
        .isEqualTo("{\"é😀\\\\\":\"\\\"/\\\\\\n\\t\\u001F\u007f\",\"b\":\"é😀\u2028\"}");
  }
}
