package dev.orderproducer.order;

import dev.orderproducer.run.FailureException;

/** Takes what a read finds, in input order. The defaults suit input that has passed the check. */
@FunctionalInterface
public interface OrderSink {
  void order(Order order, Row row);

  /** Bad input. If this returns, the source goes on where it can, to find further problems. */
  default void problem(Place place, String what) {
    throw new FailureException(place + ": " + what);
  }

  /** An order that is wrong by itself, so that the others are right without it. */
  default void badOrder(Row row, String what) {
    problem(row.place(), what);
  }

  /** A problem after which the rest of its file cannot be read. */
  default void stopped(Place place, String what) {
    problem(place, what);
  }

  /** Something that the user should know, such as a title that was skipped. */
  default void note(String note) {}
}
