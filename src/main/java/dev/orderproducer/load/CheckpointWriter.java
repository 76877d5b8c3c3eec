package dev.orderproducer.load;

import dev.orderproducer.order.Order;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Follows the orders that a run sends, and makes their checkpoints. */
public interface CheckpointWriter {
  CheckpointWriter NONE = (offsets, now) -> Optional.empty();

  /** Takes the next order, as it was read. */
  default void add(Order order) {}

  /** The record that must be committed with the orders so far. */
  Optional<Order> checkpoint(List<LoadedOffsets> ofTransaction, Instant now);
}
