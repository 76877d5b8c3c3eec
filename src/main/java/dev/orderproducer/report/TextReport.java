package dev.orderproducer.report;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.publish.Run;
import dev.orderproducer.publish.outcome.Outcome;
import dev.orderproducer.publish.outcome.Receipt;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.wording.Count;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/**
 * A run's ending, for people.
 *
 * @param namesCopies false where files rotate, so that each would be named in every run
 */
public record TextReport(Outcome outcome, Totals totals, Duration elapsed, boolean namesCopies) {
  private static final int RECEIPTS_SHOWN = 10;

  /** With fewer orders, a rate would tell of the start-up and nothing else. */
  private static final int ORDERS_FOR_A_RATE = 1000;

  /** The line for stdout. Only a commit's line has the words that scripts look for. */
  public Optional<String> resultLine() {
    if (outcome instanceof Outcome.Committed) {
      return Optional.of("Transaction committed successfully");
    }
    if (outcome instanceof Outcome.Aborted) {
      return Optional.of("Transaction aborted as asked");
    }
    if (outcome instanceof Outcome.Planned) {
      return Optional.of(
          String.format(
              Locale.ROOT,
              "A run would skip %,d and send %,d",
              totals.skipped(),
              totals.input().toSend()));
    }
    if (outcome instanceof Outcome.AlreadyLoaded) {
      return Optional.of("Already loaded; nothing to send");
    }
    return outcome instanceof Outcome.Empty ? Optional.of("No orders to send") : Optional.empty();
  }

  public void printDetails(Terminal terminal) {
    new FileReport(terminal, namesCopies).print(totals);
    if (!(outcome instanceof Outcome.Refused)) {
      printRejects(totals.input(), terminal);
    }
    if (!(outcome instanceof Outcome.Planned)) {
      printSkipped(terminal);
    }
    printUpdated(terminal);
    totals.commits().receipts().stream()
        .limit(RECEIPTS_SHOWN)
        .map(TextReport::receipt)
        .forEach(terminal::note);
    if (totals.committed() > 0) {
      terminal.note(summary());
    }
    if (outcome instanceof Outcome.Aborted aborted) {
      aborted.warning().ifPresent(terminal::note);
      terminal.note(
          "Sent and aborted "
              + Count.of(totals.orders(), "order")
              + ", which only read_uncommitted readers see.");
    }
    Optional<FailureException> lost = totals.commits().receiptsFailure();
    if (lost.isPresent()) {
      String why = outcome instanceof Outcome.Committed ? lost.get().getMessage() + " " : "";
      terminal.say(why + "The receipts of the last committed transaction are missing.");
    }
    if (outcome instanceof Outcome.Unfinished unfinished) {
      terminal.error(unfinished.error().cause(), unfinished.error().why());
      terminal.say(unfinished.error().state());
    }
  }

  private void printSkipped(Terminal terminal) {
    if (totals.committedEarlier() > 0) {
      terminal.note(
          "Skipped "
              + Count.of(totals.committedEarlier(), "order")
              + " that earlier runs committed.");
    }
    long repeated = totals.skipped() - totals.committedEarlier();
    if (repeated > 0) {
      terminal.note(
          "Skipped "
              + Count.of(repeated, "order")
              + " that this run sent from an earlier file or row.");
    }
  }

  private void printUpdated(Terminal terminal) {
    if (totals.updated() > 0) {
      terminal.note(
          String.format(
              Locale.ROOT, "New keys: %,d. Changed rows: %,d.", totals.added(), totals.updated()));
    }
  }

  public static void printDryRun(Run run, Terminal terminal) {
    Totals totals = run.dryRun(decoder -> terminal.orderPrinter(decoder, problem -> {}));
    new FileReport(terminal, true).print(totals);
    printRejects(totals.input(), terminal);
    totals.requireNoFileRefused();
    terminal.note("Dry run: " + Count.of(totals.orders(), "order") + " checked, nothing sent.");
  }

  private static void printRejects(InputSummary input, Terminal terminal) {
    if (input.rejected() > 0) {
      input.problems().forEach(problem -> terminal.note(problem.toString()));
      terminal.say("Rejected " + Count.of(input.rejected(), "bad order") + ".");
    }
  }

  private static String receipt(Receipt receipt) {
    String key = receipt.inputKey() == null ? "(no key)" : Printable.of(receipt.inputKey());
    return "  %s -> %s, partition %s, offset %s, %s"
        .formatted(
            key,
            receipt.topic(),
            receipt.partition(),
            receipt.offset(),
            Instant.ofEpochMilli(receipt.timestamp()));
  }

  private String summary() {
    if (totals.committed() < ORDERS_FOR_A_RATE) {
      return "Committed %s in %s ms: %s, %s aborted."
          .formatted(
              Count.of(totals.committed(), "order"),
              elapsed.toMillis(),
              Count.of(totals.commits().count(), "transaction"),
              totals.commits().aborts());
    }
    return String.format(
        Locale.ROOT,
        "Committed %s in %d ms (%.0f/s): %s (%.1f/s, mean %d ms, max %d ms), %d aborted.",
        Count.of(totals.committed(), "order"),
        elapsed.toMillis(),
        JsonReport.perSecond(totals.committed(), elapsed),
        Count.of(totals.commits().count(), "transaction"),
        JsonReport.perSecond(totals.commits().count(), elapsed),
        totals.commits().mean().toMillis(),
        totals.commits().longest().toMillis(),
        totals.commits().aborts());
  }
}
