package dev.orderproducer.plan;

import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.load.Coverage;
import dev.orderproducer.load.FileCheckpoint;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import java.util.List;
import java.util.function.Consumer;

/**
 * Checkpoints that a feed writes again, although none of their orders is sent: because it now
 * stores their keys, or takes over from a separate load.
 *
 * @param keysToAdd the orders of the file whose keys are to be stored
 */
public record CheckpointUpdate(
    OrderSource file, Coverage keysToAdd, List<FileCheckpoint> checkpoints) {
  public void readOrders(Consumer<Order> each, StopSignal stop) {
    if (keysToAdd.orders() > 0) {
      split(file, keysToAdd, each, order -> {}, stop);
    }
  }

  /**
   * Reads a file that is known to start with a checkpoint's orders, and tells those from the
   * others.
   */
  static void split(
      OrderSource file,
      Coverage coverage,
      Consumer<Order> covered,
      Consumer<Order> others,
      StopSignal stop) {
    Resumption resumption = Resumption.from(coverage);
    file.read(
        OrderSink.ofGoodOrders(
            stop,
            (order, row) -> {
              if (resumption.covers(order)) {
                resumption.addCovered(order);
                covered.accept(order);
              } else {
                others.accept(order);
              }
            }));
    if (!resumption.hasMatchedAllCommitted()) {
      throw new FailureException(file.name() + " changed while it was being read; run again.");
    }
  }
}
