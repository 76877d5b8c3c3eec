package dev.orderproducer.lifecycle;

/** A signal asked the run to stop. */
public final class StoppedException extends RuntimeException {
  public StoppedException() {
    super("Stopped by a signal.");
  }
}
