package dev.orderproducer.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.SchemaFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An input with a decimal comma is refused if it has a number such as 1.500 to send. */
class DecimalMarksTest {
  private static final String SCHEMA =
      """
      {'type':'record','name':'N','fields':[{'name':'id','type':'string'},{'name':'x','type':'double'},
      {'name':'price','type':['null','double']},{'name':'count','type':['null','int']},{'name':'note','type':['null','string']},
      {'name':'sizes','type':['null',{'type':'array','items':'int'}]},{'name':'rates','type':['null',{'type':'map','values':'double'}]},
      {'name':'box','type':['null',{'type':'record','name':'B','fields':[{'name':'width','type':['null','double']},{'name':'label','type':['null','string']}]}]},
      {'name':'items','type':['null',{'type':'array','items':{'type':'record','name':'I','fields':[{'name':'cost','type':'double'}]}}]}]}\
      """;

  @TempDir Path folder;

  /** The rows have a slash for each tab. */
  private Ended check(List<String> rows, String flags) throws IOException {
    return Invoked.pipe(
        String.join("\n", rows).replace('/', '\t') + "\n",
        List.of("-", "--format", "csv", "--key-field", "id", "--dry-run"),
        List.of("--schema", new SchemaFiles(folder).file("n.avsc", SCHEMA)),
        List.of("--rejects", folder.resolve("rejects.jsonl")),
        flags == null ? List.of() : List.of(flags.split(" ")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          price     | a/1/19,90           |                         | 2
          price     | a/1/1.234,50        |                         | 2
          price     | a/1/19,90 €         |                         | 2
          price     | a/1/19,-            |                         | 2
          price     | a/1/1,5E+03         |                         | 2
          price     | a/1/1.234.567       |                         | 2
          price     | a/1/1,234.50        |                         | 0
          price     | a/1/19.90           |                         | 0
          price     | a/1/see lines 3,4   |                         | 0
          PRICE     | a/bad/19,90         |                         | 2
          box.width | a/bad/19,9          |                         | 2
          rates.eu  | a/bad/19,9          |                         | 2
          count     | a/bad/19,9          |                         | 2
          note      | a/bad/19,90         |                         | 2
          note      | a/1/1.234,50 EUR    |                         | 2
          note      | a/1/EUR 19,90       |                         | 2
          note      | a/1/Lot 10,11       |                         | 0
          note      | a/1/1,200           |                         | 0
          box.label | a/bad/19,9          |                         | 0
          sizes     | a/bad/19,9          |                         | 0
          price     | /1/19,90            |                         | 2
          price     | a/19,90             |                         | 2
          price     | a/1/19,90/extra     |                         | 2
          cost      | a/bad/19,9          | --group-into items=cost | 2
          net       | a/bad/19,9          | --rename net=price      | 2
          net       | a/1/19,90           | --rename net=           | 2
          net       | a/1/19,90           | --drop-unknown          | 2
          net       | a/1/1,200           | --drop-unknown          | 0
          net       | a/1/0,125           | --drop-unknown          | 2
          note      | a/1/x/19,90         |                         | 2
          net       | a/1/1.750,000       | --drop-unknown          | 2
          net       | a/1/1750,000        | --drop-unknown          | 2
          net       | a/1/1001,1002       | --drop-unknown          | 0
          net       | a/1/Total: 1750,00  | --drop-unknown          | 2
          note/price | a/1/19,90          |                         | 2
          net       | a/1/3,4             | --drop-unknown          | 0
          """)
  void aDecimalCommaCountsInAnyRowButOutsideAColumnOfNumbersOnlyInAnAmount(
      String column, String row, String flags, int exit) throws IOException {
    String header = "id/x/" + column;
    String empty = "/".repeat(column.split("/").length);
    Ended below = check(List.of(header, "b/1.500" + empty, row, "c/1" + empty), flags).exits(exit);
    Ended above = check(List.of(header, row, "b/-1.500" + empty, "c/1" + empty), flags).exits(exit);
    assertThat(below.err().contains("stdin:2: the input has")).isEqualTo(exit == 2);
    assertThat(above.err().contains("stdin:3: the input has")).isEqualTo(exit == 2);
  }

  @Test
  void aDecimalCommaCountsInATitleOrAFooter() throws IOException {
    check(List.of("Total: 1519,90", "id/note/x", "a//1.500", "b//2"), null)
        .exits(2)
        .says("stdin:3: the input has");
    check(List.of("id/note/x", "a//1.500", "b//2.000", "End", "Total/3.500,00"), "--skip-footer 2")
        .exits(2)
        .says("stdin:2: the input has '3.500,00'");
  }

  @ParameterizedTest
  @CsvSource({"0.500", "1.5000", "1500", "1234.500"})
  void aPointThatCannotGroupDigitsIsNotInDoubt(String number) throws IOException {
    Ended run = check(List.of("id/x", "a/19,90", "b/" + number), null).exits(0);
    assertThat(run.err()).doesNotContain("group digits");
  }
}
