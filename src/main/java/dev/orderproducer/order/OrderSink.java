package dev.orderproducer.order;

import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;

/**
 * Receives what a read finds, in the input's sequence. The defaults suit input that has passed the
 * check.
 */
@FunctionalInterface
public interface OrderSink {
  void order(Order order, Row row);

  /** This sink passes over all problems, because the check reports them. */
  static OrderSink ofGoodOrders(StopSignal stop, OrderSink each) {
    return new OrderSink() {
      @Override
      public void order(Order order, Row row) {
        stop.check();
        each.order(order, row);
      }

      @Override
      public void problem(Place place, Complaint what) {
        stop.check();
      }
    };
  }

  /** Whether it has enough to do for each order to be worth a thread beside the read's. */
  default boolean isSlow() {
    return false;
  }

  /** Bad input. If this returns, the source goes on where it can, to find further problems. */
  default void problem(Place place, Complaint what) {
    throw new FailureException(place + ": " + what);
  }

  /** An order that is wrong by itself, so that the others are right without it. */
  default void badOrder(Row row, Complaint what) {
    problem(row.place(), what);
  }

  /**
   * A problem with the last order, which does not count once that order is committed. Returns
   * whether it counts.
   */
  default boolean problemUnlessCommitted(Place place, Complaint what) {
    return false;
  }

  /** A problem after which the rest of its file cannot be read. */
  default void stopped(Place place, Complaint what) {
    problem(place, what);
  }

  /** Something that the user should know, such as a title that was skipped. */
  default void note(String note) {}
}
