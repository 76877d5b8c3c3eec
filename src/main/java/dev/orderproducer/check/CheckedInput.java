package dev.orderproducer.check;

import dev.orderproducer.lifecycle.RefusalException;
import java.util.Optional;
import java.util.Set;

/**
 * What the check has found in one input.
 *
 * @param topics those of all good orders, committed or not
 * @param refusal present if the input is not sound
 */
public record CheckedInput(
    InputSummary summary,
    Set<String> topics,
    long mendsToSend,
    RowRoles rows,
    Rejects.Lines rejects,
    Optional<RefusalException> refusal) {

  public void requireSound() {
    if (refusal.isPresent()) {
      throw refusal.get();
    }
  }
}
