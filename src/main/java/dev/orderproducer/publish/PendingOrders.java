package dev.orderproducer.publish;

import dev.orderproducer.load.CheckpointWriter;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.Order;
import dev.orderproducer.publish.outcome.Acknowledgements;
import dev.orderproducer.publish.outcome.PartitionTotal;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** The orders that this run is to send, and in a load their checkpoints. */
final class PendingOrders {
  private final ReadAhead input;
  private final CheckpointWriter checkpoints;
  private final AtomicLong passed = new AtomicLong();

  PendingOrders(ReadAhead input, CheckpointWriter checkpoints) {
    this.input = input;
    this.checkpoints = checkpoints;
  }

  boolean hasNext() {
    return input.hasNext();
  }

  EncodedOrder next() {
    EncodedOrder order = input.next();
    checkpoints.add(order.original());
    passed.setRelease(passed.getPlain() + 1);
    return order;
  }

  /** How many were handed on. Any thread may ask. */
  long passed() {
    return passed.get();
  }

  /** In a load, the record that must be committed with the orders so far. */
  Optional<Order> checkpoint(Acknowledgements transaction) {
    return checkpoints.checkpoint(
        transaction.partitions().stream().map(PartitionTotal::offsets).toList(), Instant.now());
  }
}
