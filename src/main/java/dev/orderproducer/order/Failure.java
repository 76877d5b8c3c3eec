package dev.orderproducer.order;

/** A failure whose message already names the cause, and the cure where there is one. */
public final class Failure extends RuntimeException {

  public Failure(String message) {
    super(message);
  }

  public Failure(String message, Throwable cause) {
    super(message, cause);
  }
}
