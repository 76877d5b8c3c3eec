package dev.orderproducer.publish.outcome;

import java.time.Duration;

/**
 * Receives the receipt of every order, and keeps those whose transaction is committed. The defaults
 * are those of a run without one.
 */
public interface ReceiptLog extends AutoCloseable {
  ReceiptLog NONE = new ReceiptLog() {};

  default boolean wantsAll() {
    return false;
  }

  /** Call it before the first send. Refuses the run if no receipt could be kept. */
  default void open(Duration lockWait) {}

  default void add(Receipt receipt) {}

  /** The receipts that were added since the last call are now true. */
  default void committed() {}

  @Override
  default void close() {}
}
