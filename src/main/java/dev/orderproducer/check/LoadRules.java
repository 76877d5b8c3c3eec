package dev.orderproducer.check;

import dev.orderproducer.order.Order;
import dev.orderproducer.order.Row;

/** A load's say on each good order of the check. A rule may refuse the input by throwing. */
public interface LoadRules {
  /** This is called for each order that the checkpoint covers. */
  void covered(Order order, Row row);

  /** Whether an order that the checkpoint does not cover is to be sent, and not skipped. */
  boolean sends(Order order, Order encoded, Row row, boolean isMend);
}
