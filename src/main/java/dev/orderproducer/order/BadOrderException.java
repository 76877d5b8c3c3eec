package dev.orderproducer.order;

/** A problem with one order, after which the next can still be read. */
public final class BadOrderException extends Exception {
  /** What is at fault. */
  public enum Fault {
    /** It alone, so it may be set aside. */
    ORDER,
    /** A flag, or the time of the run. */
    RUN,
    /** The names of its columns, which all other orders share. */
    HEADER
  }

  private final Fault fault;

  public BadOrderException(String message) {
    this(message, Fault.ORDER);
  }

  public BadOrderException(String message, Fault fault) {
    super(message, null, false, false);
    this.fault = fault;
  }

  public Fault fault() {
    return fault;
  }
}
