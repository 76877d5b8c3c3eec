package dev.orderproducer.cli;

import dev.orderproducer.publish.Outcome;

/** A command, with its arguments parsed. */
interface Action {

  /** Returns the exit code. */
  int run(Context context);

  /** Reports that the command threw or that its arguments were wrong, and returns the exit code. */
  default int fail(Context context, Outcome.Unfinished outcome) {
    context.terminal().error(outcome.trouble().cause(), outcome.trouble().why());
    return ExitCode.of(outcome);
  }
}
