package dev.orderproducer.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.Match;
import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.testing.LetterLedger;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which files may repeat the orders of a checkpoint whose keys are not stored. */
class ConflictsTest {
  private static String conflict(LetterLedger ledger, String path, String rows, boolean growing) {
    OrderSource file = LetterLedger.input(path, rows);
    Match match = ledger.match(Terms.Kind.FEED, file);
    Terms terms = new Terms(Terms.Kind.FEED, OncePer.KEY, growing, true, Flags.NONE);
    return new Conflicts(
            ledger.checkpoints(Terms.Kind.FEED, file), terms, new MatchedInput(0, file, match))
        .find(match.survey().firstOrder(), Set.of())
        .map(conflict -> conflict.reason() + " " + conflict.with().entry().name())
        .orElse("none");
  }

  private static LetterLedger threeFiles(boolean withKeys) {
    return new LetterLedger()
        .loaded("short", "a b", withKeys)
        .loaded("long", "a b c", withKeys)
        .loaded("gaps", "x! p y! q", withKeys);
  }

  @ParameterizedTest
  @CsvSource({
    "other, a b c d, none",
    "other, a b x, SAME_FIRST_ORDER long",
    "other, a x, SAME_FIRST_ORDER long",
    "other, b a, none",
    "short, x y, SAME_PATH short",
    "other, m1 m2 p m3 q r, none",
    "other, p m3 r, SAME_FIRST_ORDER gaps"
  })
  void onlyCheckpointsWithoutKeysGuardTheirFirstOrderAndPath(
      String path, String rows, String withoutKeys) {
    assertThat(conflict(threeFiles(false), path, rows, false)).isEqualTo(withoutKeys);
    assertThat(conflict(threeFiles(true), path, rows, false)).isEqualTo("none");
  }

  @Test
  void aGrowingFilesPathMayPassToANewFile() {
    assertThat(conflict(new LetterLedger().loaded("log", "a b", false), "log", "c", true))
        .isEqualTo("none");
  }

  @Test
  void aFileThatHoldsTwoLoadedFilesIsRefusedWithoutKeys() {
    LetterLedger ledger = new LetterLedger().loaded("fix", "a", false).loaded("day", "a! b", false);
    assertThat(conflict(ledger, "other", "a b", true)).startsWith("HOLDS_ANOTHER_FILE");
  }
}
