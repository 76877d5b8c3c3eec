package dev.orderproducer.ledger;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.LetterLedger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How far an input starts with committed orders. */
class MatcherTest {
  private final LetterLedger ledger = new LetterLedger();

  /** Names the result and its checkpoint, and marks each covered order with a C. */
  private String match(Terms.Kind kind, String rows) {
    Match match = ledger.match(kind, LetterLedger.input("other", rows));
    String marks =
        LongStream.range(0, match.survey().orders())
            .mapToObj(position -> match.covered().contains(position) ? "C" : "-")
            .collect(joining());
    return String.join(
            " ",
            match.getClass().getSimpleName()
                + match.prefix().map(start -> ":" + start.entry().name()).orElse(""),
            marks)
        .strip();
  }

  @ParameterizedTest
  @CsvSource({
    "a b, Loaded:short CC",
    "a b c, Loaded:long CCC",
    "a b x!, Continues:short CC",
    "a b c d, Continues:long CCC-",
    "a b x, Continues:short CC-",
    "a x, New --",
    "b a, New --",
    "a, New -",
    "'', New",
    "p q, Loaded:gaps CC",
    "x! p y! q, Continues:gaps CC",
    "m1 m2 p m3 q r, Continues:gaps --C-C-",
    "p m3 r, New ---"
  })
  void aFeedsFileGoesOnFromTheLongestCheckpointThatItStartsWith(String rows, String expected) {
    ledger
        .loaded("short", "a b", true)
        .loaded("long", "a b c", true)
        .loaded("gaps", "x! p y! q", true);
    assertThat(match(Terms.Kind.FEED, rows)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "a b c, Loaded:only CCC",
    "a m b c d, Continues:only C-CC-",
    "a b m c, Differs CCCC",
    "m a b c, Differs CCCC",
    "a b, Differs CC",
    "'', Differs"
  })
  void aLoadOfOneInputTakesNewOrdersOnlyInItsGapsAndAtItsEnd(String rows, String expected) {
    ledger.loaded("only", "a x! b c", true);
    assertThat(match(Terms.Kind.ONE_INPUT, rows)).isEqualTo(expected);
  }

  @Test
  void copiesThatWereMendedInOtherPlacesAreFollowedApart() {
    ledger.loaded("first", "a x! b y! c", true).loaded("second", "a x b y! c d", true);
    assertThat(match(Terms.Kind.FEED, "a x b y c d e")).isEqualTo("Continues:second CCC-CC-");
    assertThat(match(Terms.Kind.FEED, "a z b y c d e")).isEqualTo("Continues:first C-C-C--");
  }

  @Test
  void tooManyGapsAreFoundAgainByJudgingTheOrdersOrByTheirBeingGone() {
    String rows =
        IntStream.rangeClosed(0, Gap.MAX).mapToObj(i -> "r" + i + "? k" + i).collect(joining(" "));
    ledger.loaded("many", rows, true);
    assertThat(match(Terms.Kind.FEED, rows + " z"))
        .isEqualTo("Continues:many " + "-C".repeat(Gap.MAX + 1) + "-");
    assertThat(match(Terms.Kind.FEED, rows.replaceAll("r\\d+\\? ", ""))).startsWith("Loaded:many");
    assertThat(match(Terms.Kind.FEED, rows.replace("r7?", "r7"))).startsWith("New");
  }

  @Test
  void aPlannedCheckpointCountsOnlyIfItCoversTheCommittedOrders() {
    ledger.loaded("stored", "a b", true).planned("skipsB", "a x! c d");
    assertThat(match(Terms.Kind.FEED, "a b c d")).isEqualTo("Continues:stored CC--");
    ledger.planned("longer", "a b c");
    assertThat(match(Terms.Kind.FEED, "a b c d")).isEqualTo("Continues:longer CCC-");
  }
}
