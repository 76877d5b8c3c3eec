package dev.orderproducer.ledger;

import dev.orderproducer.problem.Advice;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The choices of {@code --once-per}. The rest of the code asks a choice, and names none. */
public enum OncePer {
  /** The flag is not given. Keys never come again, and a file in which one does is refused. */
  UNSAID(Identity.KEY, Files.ALL_KNOWN, "") {
    @Override
    Action onRepeat(Sighting seen) {
      return Action.REFUSE;
    }

    @Override
    public String whyRepeatIsRefused() {
      return "Say what it means when a key comes again.";
    }
  },

  KEY(
      Identity.KEY,
      Files.KNOWN_UNTIL_OVERWRITTEN,
      "the key is an order's id. An order is then skipped if its key has been sent") {
    @Override
    Action onRepeat(Sighting seen) {
      return seen.sender() == Sighting.Sender.ROW_ABOVE && !seen.sameValue()
          ? Action.REFUSE
          : Action.SKIP;
    }

    @Override
    public String whyRepeatIsRefused() {
      return "The rows may be line items, of which --once-per key would send only the first. If one"
          + " corrects the other, delete the wrong one.";
    }
  },

  ORDER(
      Identity.KEY_AND_VALUE,
      Files.KNOWN_UNTIL_OVERWRITTEN,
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
    /** Its place in a file. Keys are neither compared nor stored. */
    PLACE
  }

  /** Which files the feed keeps a checkpoint for. */
  public enum Files {
    ALL_KNOWN,
    /** The stored keys know the orders of an overwritten file, so its checkpoint is dropped. */
    KNOWN_UNTIL_OVERWRITTEN
  }

  /** What becomes of an order that no checkpoint covers. */
  public enum Action {
    SEND,
    SKIP,
    REFUSE
  }

  public final Identity identity;
  public final Files files;

  /** When the choice is right. */
  private final String condition;

  OncePer(Identity identity, Files files, String condition) {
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
    return identity != Identity.KEY;
  }

  /** Offers the other choices that are wanted and suit the topic, each with its condition. */
  public Advice others(Predicate<OncePer> wanted, boolean topicIsCompacted) {
    Advice all = Advice.NONE;
    for (OncePer other : typed()) {
      if (other != this
          && wanted.test(other)
          && !(topicIsCompacted && other.harmUnderCompaction().isPresent())) {
        String further = topicIsCompacted && !other.comparesKeys() ? ", and no --rejects," : "";
        all =
            all.then(
                Advice.flag(
                    FLAG,
                    other.toString(),
                    "Give %s %s%s if %s.".formatted(FLAG, other, further, other.condition)));
      }
    }
    return all;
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
