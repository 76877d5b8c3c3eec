package dev.orderproducer.order;

import dev.orderproducer.run.FailureException;
import dev.orderproducer.run.Notes;

/** Hears what a read finds beside its orders. The defaults suit input that has passed the check. */
public interface InputListener extends Notes {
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
  @Override
  default void note(String note) {}
}
