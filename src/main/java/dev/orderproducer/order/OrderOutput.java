package dev.orderproducer.order;

import org.jspecify.annotations.Nullable;

/** Where orders are printed. */
public interface OrderOutput {
  /** The offset is null for an order that is not in a topic. */
  void print(Order order, @Nullable Long offset);

  /** Returns only once everything printed has left the process. */
  void flush();
}
