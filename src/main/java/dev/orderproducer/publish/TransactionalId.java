package dev.orderproducer.publish;

import dev.orderproducer.publish.outcome.Receipt;
import dev.orderproducer.settings.SuggestedCommands;
import java.security.SecureRandom;
import java.util.HexFormat;

/** A run's transactional id, and what follows from where it came from. */
public record TransactionalId(String name, Origin origin) {
  /** Where an id comes from says who else could be using it. */
  public enum Origin {
    /** Made for this run, so that fencing it harms no other. */
    RANDOM,
    GIVEN,
    LOAD
  }

  public static TransactionalId random() {
    return new TransactionalId(
        "order-producer-" + HexFormat.of().toHexDigits(new SecureRandom().nextLong()),
        Origin.RANDOM);
  }

  String adviceOnRival() {
    return "Another producer, or a fence or forget command, took over the transactional id "
        + name
        + (origin == Origin.LOAD
            ? "; run one copy of a load at a time. If it was forget, a rerun will send everything"
                + " again, and `loads` no longer lists this load."
            : "; give each run its own --transactional-id.");
  }

  /** How the user can find out whether the transaction of this record was committed. */
  String adviceOnDoubt(Receipt witness, SuggestedCommands commands) {
    if (origin == Origin.LOAD) {
      return "Run the same command again: it finds out, and sends only what is missing.";
    }
    return String.format(
        "A rerun could send the orders twice. To find out, run `%s` until it exits 0: if it shows"
            + " partition %s, offset %s, all were committed. If only `--isolation read_uncommitted`"
            + " shows that offset, none were. If neither shows it, compaction or retention has"
            + " taken it, and only the topic's readers can tell.",
        commands.of("consume", "-t", witness.topic(), "-o", "json", "--until", "now"),
        witness.partition(),
        witness.offset());
  }
}
