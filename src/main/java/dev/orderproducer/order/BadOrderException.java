package dev.orderproducer.order;

/** A problem with one order, after which the next can still be read. */
public final class BadOrderException extends Exception {
  public BadOrderException(String message) {
    super(message, null, false, false);
  }
}
