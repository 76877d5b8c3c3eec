package dev.orderproducer.input.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** CSV as shops and databases export it. Each piece of advice is followed to its result. */
class ExportsTest {
  private static final String MUG = "1\t{\"id\":\"1\",\"item\":\"mug\"}";

  private static Ended csv(String text, Object... flags) {
    return Invoked.pipe(text, "-", "--format", "csv", "--dry-run", flags);
  }

  private static Ended keyed(String text, Object... flags) {
    return csv(text, "--key-field", "id", flags);
  }

  @Test
  void aQuotedCellWhoseLinesAreWholeRowsHasTwoReadings() {
    String text = "id\titem\tqty\nA1\t\"Big mug\t1\nA2\tcup\t2\nA3\tpan 12\"\t3\n";
    keyed(text).exits(2).says("stdin:2: ", "--quote none", "--quote '\"'");
    assertThat(keyed(text, "--quote", "none").exits(0).lines())
        .hasSize(3)
        .first()
        .asString()
        .contains("\"\\\"Big mug\"");
    assertThat(keyed(text, "--quote", "\"").exits(0).lines()).hasSize(1);
    assertThat(keyed("id,address,qty\n1,\"Main St 1,\nBerlin\",2\n").exits(0).lines()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"Big\" mug", "\"Big mug"})
  void aStrayQuoteIsKeptWithoutQuoting(String item) {
    String text = "id\titem\nA1\t" + item + "\n";
    keyed(text).exits(2).says("--quote none");
    assertThat(
            Ended.parse(keyed(text, "--quote", "none").exits(0).out().substring(3))
                .get("item")
                .asText())
        .isEqualTo(item);
  }

  @Test
  void anotherQuoteMayBeNamed() {
    assertThat(keyed("id,item\n'1','mug'\n", "--quote", "'").lines()).containsExactly(MUG);
  }

  @Test
  void backslashEscapesAreNamedAndNoFlagIsOffered() {
    assertThat(
            keyed("id,item\n\"1\",\"a \\\"big\\\" mug\"\n")
                .exits(2)
                .says("stdin:2: ", "backslash escapes")
                .err())
        .doesNotContain("--quote");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"1\tmug\t2\n2\tcup\t3\n", "a;mug;2026-12-31 09:30\nb;cup;2026-12-31 09:31\n"})
  void theFirstOrderIsNotTakenForTheHeader(String text) {
    assertThat(csv(text).exits(2).says("--columns").err()).doesNotContain("--no-key");
    csv(text, "--no-key").exits(2).says("--columns");
    assertThat(keyed(text, "--columns", "id,item,more").exits(0).lines())
        .hasSize(2)
        .first()
        .asString()
        .contains("\"item\":\"mug\"");
  }

  @Test
  void columnsReplaceAHeaderThatIsSkipped() {
    csv("id,2026\n1,mug\n", "--no-key").exits(2).says("--skip-lines 1");
    assertThat(keyed("id,2026\n1,mug\n", "--columns", "id,item", "--skip-lines", 1).lines())
        .containsExactly(MUG);
    keyed("ID,Item\n1,mug\n", "--columns", "id,item").exits(2).says("add --skip-lines 1");
    keyed("1;mug;2\n", "--columns", "id,item").exits(2).says("3 cells and --columns has 2");
    keyed("1;19,90\n", "--columns", "id,item").exits(2).says("--delimiter");
  }

  @Test
  void aRuleOfDashesIsSkippedAndMentioned() {
    String text = "id,item\r\n--,----\r\n1,mug\r\n";
    assertThat(keyed(text).exits(0).says("stdin:2: skipped as a rule").lines())
        .containsExactly(MUG);
    assertThat(keyed(text, "--no-trim").exits(0).lines()).hasSize(2);
    assertThat(keyed("id,item\n-,-\n").exits(0).lines()).hasSize(1);
  }

  static Stream<Arguments> footers() {
    return Stream.of(
        arguments("id,item\r\n--,----\r\n1,mug\r\n\r\n(1 rows affected)\r\n", 1),
        arguments(" id | item \n----+------\n  1 | mug\n(1 row)\n\n", 1),
        arguments("id,item\n1,mug\nOrders: 1\nExported today", 2),
        arguments("id,item\n1,mug\nTotal orders,1\nTotal amount,19.90\n", 2),
        arguments("id,item\n1,mug\nTotal,1\nExported today\n", 2),
        arguments("id,item\n1,mug\n\nOrders,1\nExported today\n", 2),
        arguments("id,item\n\n1,mug\n\n,19.90\n", 1));
  }

  @ParameterizedTest
  @MethodSource("footers")
  void aFooterIsRefusedWithTheNumberThatSkipsIt(String text, int rows) {
    assertThat(keyed(text).exits(2).says("--skip-footer " + rows + ",").err())
        .doesNotContain("missing cells");
    assertThat(keyed(text, "--skip-footer", rows).exits(0).says("as the footer").lines())
        .containsExactly(MUG);
  }

  @Test
  void aRealLastRowMayLookLikeTotals() {
    keyed("id,item\n1,mug\nSum,3\n").exits(2).says("--skip-footer 0");
    assertThat(keyed("id,item\n1,mug\nSum,3\n", "--skip-footer", 0).exits(0).lines()).hasSize(2);
    assertThat(keyed("id,item\nSum,3\n1,mug\n").exits(0).lines()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id, item\n1, mug\n",
        "id  ,item  \n----,------\n   1,mug   \n",
        "\"id\" , \"item\"\n\"1\" , \"mug\"\n",
        "id \titem\n1  \t\"mug\"\n"
      })
  void paddingGivesTheSameOrdersAsACleanFile(String text) {
    assertThat(keyed(text).exits(0).says("--no-trim").lines()).containsExactly(MUG);
  }

  @Test
  void trimmingLeavesQuotedCellsAndEmptyOnesAndCanBeSwitchedEitherWay() {
    assertThat(keyed("item, id\napple, 7\n").out()).startsWith("7\t");
    assertThat(keyed("item, id\napple, 7\n", "--no-trim").out()).startsWith(" 7\t");
    assertThat(keyed("item,id\napple, 7\n", "--trim").out()).startsWith("7\t");
    assertThat(keyed("id, item\n1, \" a, b \"\n").out()).contains("\" a, b \"");
    assertThat(keyed("id \ta \tb\n1\t\t\"x\"\n").exits(0).out()).contains("\"a\":\"\",\"b\":\"x\"");
    keyed("id  ,quantity,item\n1   ,2       ,mug\n").exits(2).says("--trim", "--no-trim");
    keyed("id, item\n1, \"mug\n2, cup\n").exits(2).says("never closes");
    keyed("id, item\n1, \"Big\" mug\n").exits(2).says("text follows a closing quote");
  }

  @Test
  void aKeyOfSeveralColumnsIsAnObjectInTheOrderGiven() {
    assertThat(
            csv("LINE,order,item\n2,1,mug\n", "--key-field", "order", "--key-field", "line")
                .exits(0)
                .out())
        .startsWith("{\"order\":\"1\",\"line\":\"2\"}\t");
  }

  @Test
  void withoutAHeaderASecondSeparatorInEveryRowIsAskedAbout() {
    String text = "1001;19,90;23,68;\n1002;5,00;5,95;\n";
    keyed(text, "--columns", "id,net,gross").exits(2).says("--delimiter");
    keyed(text, "--columns", "id,net,gross", "--delimiter", ";")
        .exits(2)
        .says("end --columns with a comma");
    assertThat(keyed(text, "--columns", "id,net,gross,", "--delimiter", ";").exits(0).out())
        .startsWith("1001\t{\"id\":\"1001\",\"net\":\"19,90\",\"gross\":\"23,68\"}");
    assertThat(keyed("1,a;b\n2,c\n", "--columns", "id,item").exits(0).lines()).hasSize(2);
  }

  @Test
  void aFooterCannotBeLongerThanWhatIsUnderTheHeader() {
    keyed("id,item\n1,mug\n", "--skip-footer", 2).exits(2).says("--skip-footer 2", "only 1");
    keyed("1,mug\n", "--columns", "id,item", "--skip-footer", 5).exits(2).says("only 1");
    assertThat(keyed("id | item\n---+-----\n(0 rows)\n", "--skip-footer", 1).exits(0).out())
        .isEmpty();
  }
}
