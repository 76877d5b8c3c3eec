package dev.orderproducer.ledger;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The choices of {@code --once-per}. The rest of the code asks a choice, and names none. */
public enum OncePer {
  /** The flag is not given. Keys never come again, and a file in which one does is refused. */
  UNSAID(Identity.KEY, Files.ALL_KNOWN, Leeway.ROWS_AND_CONVERSION, "") {
    @Override
    Action onRepeat(Sighting seen) {
      return Action.REFUSE_FILE;
    }

    @Override
    public String whyRepeatIsRefused() {
      return "Say what it means when a key comes again.";
    }
  },

  KEY(
      Identity.KEY,
      Files.KNOWN_UNTIL_OVERWRITTEN,
      Leeway.ROWS_AND_CONVERSION,
      "the key is an order's id and its row never changes. An order is then skipped if its key has"
          + " been sent") {
    @Override
    Action onRepeat(Sighting seen) {
      return seen.sender() == Sighting.Sender.ROW_ABOVE && !seen.sameValue()
          ? Action.REFUSE_FILE
          : Action.SKIP;
    }

    @Override
    public String whyRepeatIsRefused() {
      return "The rows may be line items, of which --once-per key would send only the first. If one"
          + " corrects the other, delete the wrong one.";
    }

    /** It would skip the updates for which such a topic is made. */
    @Override
    boolean isOfferedUnderCompaction() {
      return false;
    }
  },

  CHANGE(
      Identity.KEY_AND_LAST_VALUE,
      Files.NOT_KNOWN,
      Leeway.ROWS,
      "the rows are the current state of a table, and name only its newest export. Files of updates"
          + " need a run each, oldest first, and must then be moved away") {
    /**
     * Letting the later value win would set a key back whenever a file of updates is overwritten.
     */
    @Override
    Action onRepeat(Sighting seen) {
      if (seen.sameValue()) {
        return Action.SKIP;
      }
      return seen.sender() == Sighting.Sender.EARLIER_RUN ? Action.SEND : Action.REFUSE_RUN;
    }
  },

  ORDER(
      Identity.KEY_AND_VALUE,
      Files.KNOWN_UNTIL_OVERWRITTEN,
      Leeway.RENAMING,
      "a key has several events or lines, no two of them are equal, and a row that is exported"
          + " again is unchanged in every column") {
    @Override
    Action onRepeat(Sighting seen) {
      return Action.SKIP;
    }

    @Override
    public Optional<String> harmUnderCompaction() {
      return Optional.of(
          "there a key's earlier value may rightly return, which --once-per order would skip");
    }
  },

  /** It also stands for a run that is no feed, since that too compares no keys. */
  FILE(
      Identity.PLACE,
      Files.ALL_KNOWN,
      Leeway.NONE,
      "exports never overlap, and a file starts with another's rows only if it is a copy of it") {
    @Override
    Action onRepeat(Sighting seen) {
      return Action.SEND;
    }
  };

  public static final String FLAG = "--once-per";

  /** What a feed knows an order by. */
  public enum Identity {
    KEY,
    KEY_AND_VALUE,
    /** Its key, and whether its value is the last one that was sent for that key. */
    KEY_AND_LAST_VALUE,
    /** Its place in a file. Keys are neither compared nor stored. */
    PLACE
  }

  /** Which files the feed keeps a checkpoint for. */
  public enum Files {
    ALL_KNOWN,
    /** The stored keys know the orders of an overwritten file, so its checkpoint is dropped. */
    KNOWN_UNTIL_OVERWRITTEN,
    /** Yesterday's bytes may be today's news, so no file has a checkpoint. */
    NOT_KNOWN
  }

  /** What becomes of an order that no checkpoint covers. */
  public enum Action {
    SEND,
    SKIP,
    REFUSE_FILE,
    REFUSE_RUN
  }

  public final Identity identity;
  public final Files files;

  final Leeway leeway;

  /** When the choice is right. */
  final String condition;

  OncePer(Identity identity, Files files, Leeway leeway, String condition) {
    this.leeway = leeway;
    this.identity = identity;
    this.files = files;
    this.condition = condition;
  }

  /** What becomes of an order whose identity has been sent, or is about to be. */
  abstract Action onRepeat(Sighting seen);

  /** A choice that refuses some repeats says why, in whole sentences. */
  public String whyRepeatIsRefused() {
    throw new IllegalStateException(this + " refuses no repeat");
  }

  /** Why the choice does not suit a compacted topic, if it does not. */
  public Optional<String> harmUnderCompaction() {
    return Optional.empty();
  }

  public Action actionOn(Sighting seen) {
    return seen.sender() == Sighting.Sender.NOBODY ? Action.SEND : onRepeat(seen);
  }

  public boolean comparesKeys() {
    return identity != Identity.PLACE;
  }

  /** Whether an order could be sent after a newer one with its key, and so replace it. */
  public boolean maySendAnOlderValue() {
    return identity == Identity.KEY_AND_VALUE || identity == Identity.PLACE;
  }

  /** Whether it sends a row whose key has been sent with another value. */
  public boolean sendsChanges() {
    return identity != Identity.KEY;
  }

  boolean isOfferedUnderCompaction() {
    return harmUnderCompaction().isEmpty();
  }

  /** Why a run with these other flags cannot make this choice, as a whole sentence. */
  public Optional<String> whyUnfitFor(Terms terms) {
    if (comparesKeys() && !terms.hasKeys()) {
      return Optional.of(
          "%s %s needs keys; give --key-field or --key-separator.".formatted(FLAG, this));
    }
    if (files == Files.NOT_KNOWN && terms.growing()) {
      return Optional.of(
          "Give %s %s or --growing, not both: a log holds a key's old values too."
              .formatted(FLAG, this));
    }
    return terms.sendsTombstones() && comparesKeys() && identity != Identity.KEY_AND_LAST_VALUE
        ? Optional.of("In a feed, --tombstones needs --once-per change, or else --once-per file.")
        : Optional.empty();
  }

  /** The choices that a user can type. */
  public static List<OncePer> typed() {
    return Stream.of(values()).filter(choice -> choice != UNSAID).toList();
  }

  /** What a feed does without the flag. */
  public static OncePer unlessGiven(boolean ordersHaveKeys) {
    return ordersHaveKeys ? UNSAID : FILE;
  }

  public static OncePer named(String word) {
    return valueOf(word.toUpperCase(Locale.ROOT));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
