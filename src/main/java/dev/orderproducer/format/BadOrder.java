package dev.orderproducer.format;

/** A problem with one JSON object, after which the next can still be read. */
final class BadOrder extends Exception {

  BadOrder(String message) {
    super(message, null, false, false);
  }
}
