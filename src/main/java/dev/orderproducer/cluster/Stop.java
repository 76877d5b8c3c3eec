package dev.orderproducer.cluster;

/** A request to stop, set by a signal and heeded by the run wherever stopping is safe. */
public final class Stop {
  private volatile boolean requested;

  public void request() {
    requested = true;
  }

  public boolean requested() {
    return requested;
  }

  /** Throws if a stop was requested. */
  public void check() {
    if (requested) {
      throw new Failure("Stopped by a signal.");
    }
  }
}
