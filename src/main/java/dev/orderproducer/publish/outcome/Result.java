package dev.orderproducer.publish.outcome;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that is reported of a run.
 *
 * @param transactionalId null if it ended before it got to its input
 */
public record Result(Outcome outcome, Totals totals, @Nullable String transactionalId) {
  /** The result of a command that threw before any run began. */
  public static Result before(Throwable cause, Function<Throwable, String> why) {
    return new Result(
        Outcome.of(Totals.NONE, LastTransaction.SETTLED, cause, why), Totals.NONE, null);
  }
}
