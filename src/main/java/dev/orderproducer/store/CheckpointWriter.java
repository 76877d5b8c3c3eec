package dev.orderproducer.store;

import dev.orderproducer.ledger.LoadedOffsets;
import dev.orderproducer.order.Order;
import java.time.Instant;
import java.util.List;

/** Follows the orders of one input as they are sent, and makes the records that go with them. */
public interface CheckpointWriter {
  CheckpointWriter NONE = (offsets, now, inputEnded) -> List.of();

  /** The order is given as it was read, before any schema. */
  default void addSent(Order order) {}

  default void addSkipped(Order order) {}

  /** Whether mends are left, none of which may be committed without the others. */
  default boolean awaitsMend() {
    return false;
  }

  /** Whether so many keys wait to be stored that the transaction should end. */
  default boolean isFull() {
    return false;
  }

  /** The records that must be committed with the orders so far. */
  List<Order> records(List<LoadedOffsets> ofTransaction, Instant now, boolean inputEnded);
}
