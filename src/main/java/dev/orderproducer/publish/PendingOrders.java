package dev.orderproducer.publish;

import dev.orderproducer.load.CheckpointWriter;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.Order;
import dev.orderproducer.publish.outcome.Acknowledgements;
import dev.orderproducer.publish.outcome.PartitionTotal;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The orders that this run is to send, and in a load their checkpoints. */
final class PendingOrders implements AutoCloseable {
  /** Those of one input. */
  record Input(ReadAhead orders, CheckpointWriter checkpoints) {}

  private final Iterator<Input> inputs;
  private final AtomicLong passed = new AtomicLong();
  private Input current;

  /** Takes at least one. */
  PendingOrders(Iterator<Input> inputs) {
    this.inputs = inputs;
    this.current = inputs.next();
  }

  /** Goes on to the next input, so ask it only between transactions. */
  boolean hasNext() {
    while (!current.orders().hasNext() && inputs.hasNext()) {
      current.orders().close();
      current = inputs.next();
    }
    return current.orders().hasNext();
  }

  /** A transaction holds one input's orders, and all of its mends even when it is full. */
  boolean joinsTransaction(boolean full) {
    return current.orders().hasNext() && (!full || current.checkpoints().awaitsMend());
  }

  EncodedOrder next() {
    EncodedOrder order = current.orders().next();
    current.checkpoints().add(order.original());
    passed.setOpaque(passed.getPlain() + 1);
    return order;
  }

  /** How many were handed on. Any thread may ask. */
  long passed() {
    return passed.get();
  }

  /** In a load, the records that must be committed with the orders so far. */
  List<Order> checkpoint(Acknowledgements transaction) {
    return current
        .checkpoints()
        .checkpoint(
            transaction.partitions().stream().map(PartitionTotal::offsets).toList(), Instant.now());
  }

  @Override
  public void close() {
    current.orders().close();
  }
}
