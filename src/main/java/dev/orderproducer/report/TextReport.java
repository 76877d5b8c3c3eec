package dev.orderproducer.report;

import dev.orderproducer.publish.outcome.Outcome;
import dev.orderproducer.publish.outcome.Receipt;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.run.Count;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/** A run's ending, for people. */
public record TextReport(Outcome outcome, Totals totals, Duration elapsed) {
  private static final int RECEIPTS_SHOWN = 10;

  /** The line for stdout. Only a commit's line has the words that scripts look for. */
  public Optional<String> resultLine() {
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

  public void printDetails(Terminal terminal) {
    if (totals.skipped() > 0) {
      terminal.note(
          "Skipped " + Count.of(totals.skipped(), "order") + " that earlier runs committed.");
    }
    totals.receipts().stream()
        .limit(RECEIPTS_SHOWN)
        .map(TextReport::receipt)
        .forEach(terminal::note);
    if (totals.commits() > 0) {
      terminal.note(summary());
    }
    if (outcome instanceof Outcome.Aborted) {
      totals.unconfirmedAbort().ifPresent(terminal::note);
      terminal.note(
          "Sent and aborted "
              + Count.of(totals.orders(), "order")
              + ", which only read_uncommitted readers see.");
    }
    if (outcome instanceof Outcome.Unfinished unfinished) {
      terminal.error(unfinished.error().cause(), unfinished.error().why());
      terminal.say(unfinished.error().state());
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
        Count.of(totals.committed(), "order"),
        elapsed.toMillis(),
        JsonReport.perSecond(totals.committed(), elapsed),
        Count.of(totals.commits(), "transaction"),
        JsonReport.perSecond(totals.commits(), elapsed),
        totals.meanTransaction().toMillis(),
        totals.longestTransaction().toMillis(),
        totals.aborts());
  }
}
