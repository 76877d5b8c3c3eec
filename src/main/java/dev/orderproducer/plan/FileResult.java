package dev.orderproducer.plan;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.run.RefusalException;
import java.util.Optional;

/**
 * What the check made of one input.
 *
 * @param skipped the orders that earlier runs, or earlier files of this one, account for
 */
public record FileResult(
    String file, InputSummary input, long skipped, Optional<RefusalException> refusal) {
  /** Takes how many of its orders this run has committed. */
  public String outcome(long committed) {
    if (refusal.isPresent()) {
      return "refused";
    }
    if (input.toSend() == 0) {
      return input.orders() == 0 ? "empty" : "already-loaded";
    }
    return committed == input.toSend() ? "committed" : committed > 0 ? "partial" : "pending";
  }
}
