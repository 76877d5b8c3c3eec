package dev.orderproducer.cli;

import dev.orderproducer.format.Printable;
import dev.orderproducer.order.Count;
import dev.orderproducer.publish.Outcome;
import dev.orderproducer.publish.Receipt;
import dev.orderproducer.publish.Tally;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/** A run's ending, for people. */
record TextReport(Outcome outcome, Tally tally, Duration elapsed) {
  private static final int RECEIPTS_SHOWN = 10;

  /** The line for stdout. Only a commit's line has the words that scripts look for. */
  Optional<String> resultLine() {
    if (outcome instanceof Outcome.Committed) {
      return Optional.of("Transaction committed successfully");
    }
    if (outcome instanceof Outcome.Aborted) {
      return Optional.of("Transaction aborted as asked");
    }
    if (outcome instanceof Outcome.AlreadyLoaded) {
      return Optional.of("Already loaded; nothing to send");
    }
    return outcome instanceof Outcome.Empty ? Optional.of("No orders to send") : Optional.empty();
  }

  void printDetails(Terminal terminal) {
    if (tally.skipped() > 0) {
      terminal.note(
          "Skipped " + Count.of(tally.skipped(), "order") + " that earlier runs committed.");
    }
    tally.receipts().stream()
        .limit(RECEIPTS_SHOWN)
        .map(TextReport::receipt)
        .forEach(terminal::note);
    if (tally.commits() > 0) {
      terminal.note(summary());
    }
    if (outcome instanceof Outcome.Aborted) {
      terminal.note(
          "Sent and aborted "
              + Count.of(tally.orders(), "order")
              + ", which only read_uncommitted readers see.");
    }
    if (outcome instanceof Outcome.Unfinished unfinished) {
      terminal.error(unfinished.trouble().cause(), unfinished.trouble().why());
      terminal.say(unfinished.trouble().state());
    }
  }

  private static String receipt(Receipt receipt) {
    String key = receipt.key() == null ? "(no key)" : Printable.of(receipt.key());
    return "  %s -> %s, partition %s, offset %s, %s"
        .formatted(
            key,
            receipt.topic(),
            receipt.partition(),
            receipt.offset(),
            Instant.ofEpochMilli(receipt.timestamp()));
  }

  private String summary() {
    return String.format(
        Locale.ROOT,
        "Committed %s in %d ms (%.0f/s): %s (%.1f/s, mean %d ms, max %d ms), %d aborted.",
        Count.of(tally.committed(), "order"),
        elapsed.toMillis(),
        JsonReport.perSecond(tally.committed(), elapsed),
        Count.of(tally.commits(), "transaction"),
        JsonReport.perSecond(tally.commits(), elapsed),
        tally.meanTransaction().toMillis(),
        tally.longestTransaction().toMillis(),
        tally.aborts());
  }
}
