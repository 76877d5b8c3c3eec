package dev.orderproducer.cli;

import dev.orderproducer.publish.outcome.Outcome;

/** The exit codes, and the outcome that each stands for. */
final class ExitCode {
  static final int OK = 0;
  static final int FAILED = 1;
  static final int REFUSED = 2;
  static final int PARTIAL = 3;
  static final int UNKNOWN = 4;

  /** Stands for 128 plus the signal's number, which the JVM supplies. */
  static final int SIGNALLED = 130;

  private ExitCode() {}

  static int of(Outcome outcome) {
    if (outcome instanceof Outcome.Unknown) {
      return UNKNOWN;
    }
    if (outcome instanceof Outcome.Partial) {
      return PARTIAL;
    }
    if (outcome instanceof Outcome.Signalled) {
      return SIGNALLED;
    }
    if (outcome instanceof Outcome.Refused) {
      return REFUSED;
    }
    return outcome instanceof Outcome.Unfinished ? FAILED : OK;
  }
}
