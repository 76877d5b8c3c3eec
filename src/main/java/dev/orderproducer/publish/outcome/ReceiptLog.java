package dev.orderproducer.publish.outcome;

/**
 * Takes the receipt of every order, and keeps those whose transaction is committed. The defaults
 * are those of a run without one.
 */
public interface ReceiptLog extends AutoCloseable {
  ReceiptLog NONE = new ReceiptLog() {};

  default boolean wantsAll() {
    return false;
  }

  /** Call it before the first send. */
  default void open() {}

  default void add(Receipt receipt) {}

  /** The receipts that were added since the last call are now true. */
  default void committed() {}

  @Override
  default void close() {}
}
