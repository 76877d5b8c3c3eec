package dev.orderproducer.publish;

import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.Order;
import dev.orderproducer.publish.outcome.Acknowledgements;
import dev.orderproducer.publish.outcome.PartitionTotal;
import dev.orderproducer.store.CheckpointWriter;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The orders that this run is to send, and in a load the records that go with them. */
final class PendingOrders implements AutoCloseable {
  /** The orders of one input, and the writer of their checkpoints. */
  record Input(ReadAhead orders, CheckpointWriter checkpoints) {}

  private final Iterator<Input> inputs;
  private final AtomicLong handedOn = new AtomicLong();
  private Input current;
  private boolean currentIsFinished;

  /** There must be at least one input. Each gets a transaction, even if it has nothing to send. */
  PendingOrders(Iterator<Input> inputs) {
    this.inputs = inputs;
    this.current = inputs.next();
  }

  /** Goes on to the next input, so ask it only between transactions. */
  boolean needsTransaction() {
    if (currentIsFinished && inputs.hasNext()) {
      current.orders().close();
      current = inputs.next();
      currentIsFinished = false;
    }
    if (!currentIsFinished) {
      var unused = hasOrderToSend();
    }
    return !currentIsFinished;
  }

  /** A transaction holds one input's orders, and all of its mends even when it is full. */
  boolean nextJoinsTransaction(boolean full) {
    return hasOrderToSend() && (!full || current.checkpoints().awaitsMend());
  }

  /** Passes the skipped orders that come first. */
  private boolean hasOrderToSend() {
    while (current.orders().hasNext()) {
      if (current.orders().peek() instanceof EncodedOrder) {
        return true;
      }
      if (current.checkpoints().isFull()) {
        return false;
      }
      current.checkpoints().addSkipped(current.orders().next().original());
    }
    return false;
  }

  EncodedOrder next() {
    EncodedOrder order = (EncodedOrder) current.orders().next();
    current.checkpoints().addSent(order.original());
    handedOn.setOpaque(handedOn.getPlain() + 1);
    return order;
  }

  /** The progress bar asks this from its own thread. */
  long handedOn() {
    return handedOn.get();
  }

  /**
   * Notes whether the input is finished, and returns the checkpoint to commit with these orders, if
   * any.
   */
  List<Order> endTransaction(Acknowledgements transaction) {
    currentIsFinished = !current.orders().hasNext();
    return current
        .checkpoints()
        .records(
            transaction.partitions().stream().map(PartitionTotal::offsets).toList(),
            Instant.now(),
            currentIsFinished);
  }

  @Override
  public void close() {
    current.orders().close();
  }
}
