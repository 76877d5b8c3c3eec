package dev.orderproducer.ledger;

import dev.orderproducer.problem.Advice;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The choices of {@code --once-per}, each with all that follows from it. */
public enum OncePer {
  /** The flag is not given. Keys never come again, and a file in which one does is refused. */
  UNSAID(Identity.KEY, ""),
  KEY(Identity.KEY, "the key is an order's id. An order is then skipped if its key has been sent"),
  ORDER(
      Identity.KEY_AND_VALUE,
      "a key has several events or lines, no two of them are equal, and a row that is exported"
          + " again is unchanged in every column"),
  FILE(
      Identity.PLACE,
      "exports never overlap, and a file starts with another's rows only if it is a copy of it");

  public static final String FLAG = "--once-per";

  /** What a feed knows an order by. */
  public enum Identity {
    KEY,
    KEY_AND_VALUE,
    /** Its place in a file. Keys are neither compared nor stored. */
    PLACE
  }

  /** What becomes of an order that no checkpoint covers. */
  public enum Action {
    SEND,
    SKIP,
    REFUSE
  }

  public final Identity identity;

  /** When the choice is right. */
  private final String condition;

  OncePer(Identity identity, String condition) {
    this.identity = identity;
    this.condition = condition;
  }

  public Action actionOn(Sighting seen) {
    if (seen.sender() == Sighting.Sender.NOBODY) {
      return Action.SEND;
    }
    return switch (this) {
      case UNSAID -> Action.REFUSE;
      // Two new rows with one key may be line items, of which only the first would be sent.
      case KEY ->
          seen.sender() == Sighting.Sender.ROW_ABOVE && !seen.sameValue()
              ? Action.REFUSE
              : Action.SKIP;
      case ORDER -> Action.SKIP;
      case FILE -> Action.SEND;
    };
  }

  public boolean comparesKeys() {
    return identity != Identity.PLACE;
  }

  public boolean maySendAKeyAgain() {
    return identity != Identity.KEY;
  }

  /** Whether the stored keys make the checkpoint of an overwritten file needless. */
  public boolean replacesCheckpoints() {
    return this == KEY || this == ORDER;
  }

  /** Offers the choice, together with the condition that makes it right. */
  public Advice advice(String furtherFlags) {
    return Advice.flag(
        FLAG, toString(), "Give %s %s%s if %s.".formatted(FLAG, this, furtherFlags, condition));
  }

  /** The choices that a user can type. */
  public static List<OncePer> typed() {
    return Stream.of(values()).filter(choice -> choice != UNSAID).toList();
  }

  public static OncePer named(String word) {
    return valueOf(word.toUpperCase(Locale.ROOT));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
