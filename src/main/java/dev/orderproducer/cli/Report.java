package dev.orderproducer.cli;

import dev.orderproducer.cluster.Causes;
import dev.orderproducer.publish.Outcome;
import dev.orderproducer.publish.Tally;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The ending of a producing run. */
final class Report {
  private final long startNanos = System.nanoTime();
  private final Tally tally = new Tally();

  private @Nullable Integer printedCode;

  Tally tally() {
    return tally;
  }

  /** Reports an exception that no outcome caught, and that may have come after a send. */
  int printEscaped(Context context, Outcome.Unfinished outcome) {
    if (printedCode != null) {
      return printedCode;
    }
    if (!context.shutdown().stop().mayHaveCommitted()) {
      return print(context, outcome, null);
    }
    Outcome.Trouble trouble = outcome.trouble();
    String state = "What is committed is unknown; look with consume, or rerun a load.";
    return print(
        context,
        new Outcome.Unknown(new Outcome.Trouble(trouble.cause(), trouble.why(), state)),
        null);
  }

  /** Prints the ending and returns its exit code, which no failure to print can change. */
  int print(Context context, Outcome outcome, @Nullable String transactionalId) {
    int code = ExitCode.of(outcome);
    printedCode = code;
    context.shutdown().decided(code);
    Terminal terminal = context.terminal();
    Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
    try {
      TextReport text = new TextReport(outcome, tally, elapsed);
      text.printDetails(terminal);
      if (terminal.json()) {
        terminal.result(new JsonReport(outcome, tally, transactionalId, elapsed));
      } else {
        text.resultLine().ifPresent(terminal::result);
      }
    } catch (RuntimeException | Error e) {
      terminal.say(
          "Could not print the result (" + Causes.rootMessage(e) + "); the exit code holds.");
    }
    return code;
  }
}
