package dev.orderproducer.kafka;

import dev.orderproducer.wording.Durations;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The cluster did not answer in time. The cause is still to be found. */
public final class ClusterTimeoutException extends RuntimeException {
  private final @Nullable Coordinator coordinator;

  public ClusterTimeoutException(String awaited, Duration waited) {
    this(awaited, waited, null);
  }

  ClusterTimeoutException(String awaited, Duration waited, @Nullable Coordinator coordinator) {
    super("Waited " + Durations.format(waited) + " for " + awaited + ".");
    this.coordinator = coordinator;
  }

  private ClusterTimeoutException(String message, @Nullable Coordinator coordinator) {
    super(message);
    this.coordinator = coordinator;
  }

  public ClusterTimeoutException withAdvice(String advice) {
    return new ClusterTimeoutException(getMessage() + " " + advice, coordinator);
  }

  /** The coordinator that did not answer, if the wait was for one. */
  public Optional<Coordinator> coordinator() {
    return Optional.ofNullable(coordinator);
  }
}
