package dev.orderproducer.cluster;

import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** The cluster did not answer in time. The cause is still to be found; see {@link Diagnosis}. */
public final class Stuck extends RuntimeException {
  private final String awaited;

  public Stuck(String awaited, Duration waited) {
    super("Waited " + Durations.format(waited) + " for " + awaited + ".");
    this.awaited = awaited;
  }

  Optional<Coordinator> coordinator() {
    return Stream.of(Coordinator.values()).filter(c -> c.toString().equals(awaited)).findFirst();
  }
}
