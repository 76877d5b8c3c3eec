package dev.orderproducer.check;

import dev.orderproducer.order.Problem;

/** Where bad orders are set aside. */
public interface Rejects {
  /** More than so many refuse the run. */
  long limit();

  /** Forgets what an earlier read added. */
  void clear();

  void add(Problem problem, String text);

  /** Puts what was added where the user asked for it. Until then nothing there has changed. */
  void save();
}
