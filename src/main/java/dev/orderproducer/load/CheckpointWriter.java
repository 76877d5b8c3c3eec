package dev.orderproducer.load;

import dev.orderproducer.order.Order;
import java.time.Instant;
import java.util.List;

/** Follows the orders that a run sends, and makes their checkpoints. */
public interface CheckpointWriter {
  CheckpointWriter NONE = (offsets, now) -> List.of();

  /** Takes the next order, as it was read. */
  default void add(Order order) {}

  /** Whether mends are left, none of which may be committed without the others. */
  default boolean awaitsMend() {
    return false;
  }

  /** The records that must be committed with the orders so far. */
  List<Order> checkpoint(List<LoadedOffsets> ofTransaction, Instant now);
}
