package dev.orderproducer.publish.outcome;

/** Takes the receipt of every order, and keeps those whose transaction is committed. */
public interface ReceiptLog {
  /** Call it before the first send. */
  void open();

  void add(Receipt receipt);

  /** The receipts that were added since the last call are now true. */
  void committed();
}
