package dev.orderproducer.check;

import dev.orderproducer.order.Problem;
import java.util.OptionalLong;

/** Where bad orders are set aside. The defaults are those of a run that takes none. */
public interface Rejects extends AutoCloseable {
  Rejects NONE = new Rejects() {};

  /** More than so many refuse the run. Empty if a bad order is a problem like any other. */
  default OptionalLong limit() {
    return OptionalLong.empty();
  }

  /** Stands for what has been added so far. */
  default long mark() {
    return 0;
  }

  /** Forgets what was added after a mark, or with 0 everything. */
  default void backTo(long mark) {}

  default void add(Problem problem, String text) {}

  /** Puts what was added where the user asked for it. Until then nothing there has changed. */
  default void save() {}

  @Override
  default void close() {}
}
