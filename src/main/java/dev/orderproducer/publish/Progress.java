package dev.orderproducer.publish;

import dev.orderproducer.order.OrderSource;

/** Shows a long read of the input to whoever is watching. */
@FunctionalInterface
public interface Progress {
  Progress UNSEEN = (activity, source) -> source;

  /** The same orders, whose reading is shown under this name. */
  OrderSource of(String activity, OrderSource source);
}
