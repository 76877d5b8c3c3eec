package dev.orderproducer.lifecycle;

/** A failure whose message already names the cause, and the cure where there is one. */
public class FailureException extends RuntimeException {
  public FailureException(String message) {
    super(message);
  }

  public FailureException(String message, Throwable cause) {
    super(message, cause);
  }
}
