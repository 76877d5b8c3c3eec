package dev.orderproducer.cluster;

import java.time.Duration;

/** The cluster did not answer in time. The cause is still to be found; see {@link Diagnosis}. */
public final class Stuck extends RuntimeException {

  public Stuck(String awaited, Duration waited) {
    super("Waited " + Durations.format(waited) + " for " + awaited + ".");
  }
}
