package dev.orderproducer.order;

/** A problem with one order, after which the next can still be read. */
public final class BadOrderException extends Exception {
  private final boolean byItself;

  public BadOrderException(String message) {
    this(message, true);
  }

  /** Takes whether the order alone is at fault, and not a flag or the time of the run. */
  public BadOrderException(String message, boolean byItself) {
    super(message, null, false, false);
    this.byItself = byItself;
  }

  public boolean byItself() {
    return byItself;
  }
}
