package dev.orderproducer.lifecycle;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** A request to stop, set by a signal and heeded by the run wherever stopping is safe. */
public final class StopSignal {
  private static final Duration INTERVAL = Duration.ofMillis(20);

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

  /** Sleeps, and throws as soon as a stop is requested. */
  public void sleep(Duration duration) {
    for (Deadline end = Deadline.after(duration); !requested && !end.passed(); ) {
      Background.sleep(Collections.min(List.of(INTERVAL, end.remaining())));
    }
    check();
  }

  /** The last check before a commit. Once a stop is requested, no further commit can start. */
  public synchronized void checkAndMarkCommitting() {
    check();
    mayHaveCommitted = true;
  }

  /** Whether the run has ever got as far as a commit. */
  public synchronized boolean mayHaveCommitted() {
    return mayHaveCommitted;
  }
}
