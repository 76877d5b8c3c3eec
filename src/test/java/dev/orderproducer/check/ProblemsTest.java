package dev.orderproducer.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.SchemaFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each problem is said once, at its place, with advice that loses nothing. */
class ProblemsTest {
  @TempDir Path folder;

  private static Ended csv(String rows, Object... flags) {
    return Invoked.pipe(
        rows.replace('/', '\n') + "\n",
        "-",
        "--format",
        "csv",
        "--dry-run",
        "--key-field",
        "id",
        flags);
  }

  private Path schema() throws IOException {
    return new SchemaFiles(folder)
        .file(
            "o.avsc",
            "{'type':'record','name':'O','fields':[{'name':'id','type':'int'},{'name':'placed','type':['null',{'type':'long','logicalType':'timestamp-millis'}]},{'name':'shop','type':'string'}]}");
  }

  @Test
  void aMissingTimeZoneIsOneProblem() throws IOException {
    String rows =
        IntStream.range(0, 143)
            .mapToObj(i -> i + ",2026-01-01 10:00:00." + i + ",eu")
            .collect(joining("/"));

    Ended run =
        csv("id,placed,shop/" + rows + "/200,,eu/x,,eu", "--schema", schema())
            .exits(2)
            .says("the first of 143", "Found 2 problems", "stdin:146: id");
    assertThat(run.err()).containsOnlyOnce("--time-zone");
  }

  @Test
  void aFewBadValuesAreEachNamed() throws IOException {
    csv("id,shop/one,eu/two,eu/3,eu", "--schema", schema())
        .exits(2)
        .says("stdin:2: ", "stdin:3: ", "Found 2 problems");
  }

  @Test
  void eachColumnThatDoesNotFitHasALineAtTheHeader() throws IOException {
    Ended run = csv("Orders/id,plaecd,colour/1,,red", "--schema", schema()).exits(2);

    assertThat(run.err().lines().filter(line -> line.startsWith("stdin:2: ")))
        .satisfiesExactly(
            line -> assertThat(line).contains("plaecd", "'placed'"),
            line -> assertThat(line).contains("colour"),
            line -> assertThat(line).contains("shop", "missing"));
  }

  @Test
  void aRenamedColumnIsCalledByItsNewName() {
    csv("id,item/1,a", "--rename", "id=no").exits(2).says("--key-field its new name, 'no'");
    csv("id,x/1,a", "--rename", "x=item", "--group-into", "lines=x")
        .exits(2)
        .says("--group-into its new name, 'item'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,a/,b", "1,a/2,a//,b", "1,a/Total,1/,b"})
  void aLastItemWithoutItsKeyIsNoFooter(String rows) {
    assertThat(
            csv("id,item/" + rows, "--group-into", "lines=item")
                .exits(2)
                .says("each row needs its key")
                .err())
        .doesNotContain("--skip-footer");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1;a;1/2;b;2/3;c;3/Summe;;20,90                   | --skip-footer 1
          1.0;a;1/#2;b;2/#3;c;3/合計;3;6                        | --skip-footer 1
          1;a;1/2;b;2/3;c;3/Netto;;6/MwSt 19%;;1/Summe:;;7 | --skip-footer 3
          """)
  void aTotalIsKnownByItsShape(String rows, String advice) {
    csv("id;item;price/" + rows).exits(2).says("totals", advice);
    assertThat(csv("id;item;price/" + rows, (Object) advice.split(" ")).exits(0).lines())
        .hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1;a;1/2;b;2/Yhteensä;;3",
        "x;a;1/1;a;1/2;b;2/3;c;3/y;;3",
        "1;a;1/2;b;2/3;c;3/A17;;3",
        "1;a;1/2;b;2/3;c;3/sample;pear;3"
      })
  void anotherLastRowIsAnOrder(String rows) {
    assertThat(csv("id;item;price/" + rows).exits(0).lines()).hasSameSizeAs(rows.split("/"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --format lines                                     | a/#b/c
          --format lines --key-separator :                   | 1:a/#/3:c
          --format csv --key-field id                        | id,x/1,a/#2,b/3,c
          --format csv --key-field id                        | id,x/1,a/3,c/#

          --format json --key-field id                       | {"id":1}/#{"id":2}/{"id":3}
          """)
  void aLineWithNulBytesIsABadOrder(String flags, String lines) {
    String input = lines.replace("#", "\0".repeat(5000)).replace('/', '\n') + "\n";

    Invoked.pipe(input, "-", "--dry-run", flags.split(" ")).exits(2).says("NUL bytes");
    assertThat(
            Invoked.pipe(
                    input, "-", "--dry-run", flags.split(" "), "--rejects", folder.resolve("r"))
                .exits(0)
                .lines())
        .hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "fd377a585a000004e6d6, xz",
    "28b52ffd2404210000, zstd",
    "425a6839314159265359, bzip2",
    "504b03041400, zip",
    "504b05060000, zip",
    "504152311504, Parquet"
  })
  void aPackedFileIsNamedForWhatItIs(String start, String kind) throws IOException {
    Path file = Files.write(folder.resolve("orders.csv"), HexFormat.of().parseHex(start + "00ff"));

    assertThat(Invoked.run(file, "--no-key", "--dry-run").exits(2).says(kind).err())
        .doesNotContain("value_base64");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,x/1,a/#1,b/2,c                | --group-into=lines=x | NUL bytes
          x#,id/a,1                        | --no-trim            | stdin:1: the line has NUL bytes
          id,x/1,2/2,2/3,1/Total,5/#       | --no-trim            | totals
          id,x/1,2/2,2/#3,1/4,1/Gesamt,5   | --no-trim            | totals
          """)
  void nulBytesLetNoOtherFaultPassAsAReject(String rows, String flag, String why) {
    csv(rows.replace("#", "\0\0\0"), flag, "--rejects", folder.resolve("r")).exits(2).says(why);
  }

  @Test
  void aSecondRenameIsToldToChangeTheFirst() {
    csv("id,Qty/1,2", "--rename", "Qty=qnty", "--rename", "qnty=quantity")
        .exits(2)
        .says("gives to 'Qty'");
  }

  @Test
  void aTarArchiveIsNamed() throws IOException {
    Path file = folder.resolve("orders.csv");
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(Files.newOutputStream(file))) {
      tar.putArchiveEntry(new TarArchiveEntry("orders.csv"));
      tar.closeArchiveEntry();
    }

    Invoked.run(file, "--no-key", "--dry-run").exits(2).says("tar archive");
  }
}
