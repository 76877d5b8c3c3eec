package dev.orderproducer.cluster;

import dev.orderproducer.order.StoppedException;

/** A request to stop, set by a signal and heeded by the run wherever stopping is safe. */
public final class Stop {
  private volatile boolean requested;

  private boolean mayHaveCommitted;

  public synchronized void request() {
    requested = true;
  }

  public boolean requested() {
    return requested;
  }

  /** Throws if a stop was requested. */
  public void check() {
    if (requested) {
      throw new StoppedException();
    }
  }

  /** The last check before a commit. Once a stop is requested, no further commit can start. */
  public synchronized void checkBeforeCommit() {
    check();
    mayHaveCommitted = true;
  }

  /** Whether the run has ever got as far as a commit. */
  public synchronized boolean mayHaveCommitted() {
    return mayHaveCommitted;
  }
}
