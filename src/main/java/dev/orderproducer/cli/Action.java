package dev.orderproducer.cli;

import dev.orderproducer.publish.outcome.Outcome;
import dev.orderproducer.publish.outcome.Result;

/** A command, with its arguments parsed. */
interface Action {
  /** Returns the exit code. */
  int run(Context context);

  /** Reports that the command threw or that its arguments were wrong, and returns the exit code. */
  default int fail(Context context, Throwable cause) {
    Outcome outcome = Result.before(cause, context::explain).outcome();
    if (outcome instanceof Outcome.Unfinished unfinished) {
      context.terminal().error(cause, unfinished.error().why());
    }
    return ExitCode.of(outcome);
  }
}
