package dev.orderproducer.ledger;

import dev.orderproducer.order.OrderEncoder;
import java.util.function.LongSupplier;

/**
 * Some checkpoints say that rows were set aside, but not where. Those rows are found again by
 * judging each order as the earlier runs did.
 */
@FunctionalInterface
public interface RejectFinder {
  /**
   * Makes an encoder that refuses what this checkpoint's runs refused.
   *
   * @param ordersBefore how many orders it has accepted so far
   */
  OrderEncoder asIn(Checkpoint checkpoint, LongSupplier ordersBefore);
}
