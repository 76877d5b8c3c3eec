package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.lifecycle.RefusalException;

/** {@code --expect}: an export that was cut short looks like a whole one. */
final class UnexpectedCount implements Guard.OfInput {
  @Override
  public void judge(RunFacts run, CheckedInput input) {
    Long expected = run.job().check().expect();
    long rows = input.summary().orders() + input.summary().rejected();
    if (expected != null && expected != rows) {
      throw new RefusalException(
          "--expect is %s but the input holds %s; check that the export is complete."
              .formatted(expected, rows));
    }
  }
}
