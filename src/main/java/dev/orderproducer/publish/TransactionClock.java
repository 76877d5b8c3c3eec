package dev.orderproducer.publish;

import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.wording.Durations;
import java.time.Duration;

/** The age of the current transaction, against its timeout. */
final class TransactionClock {
  private volatile Duration timeout;
  private volatile long startNanos = System.nanoTime();

  TransactionClock(Duration timeout) {
    this.timeout = timeout;
  }

  Duration timeout() {
    return timeout;
  }

  void setTimeout(Duration lowered) {
    timeout = lowered;
  }

  void start() {
    startNanos = System.nanoTime();
  }

  Duration age() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  Duration remaining() {
    return new Deadline(startNanos + timeout.toNanos()).remaining();
  }

  boolean expired() {
    return remaining().isZero();
  }

  FailureException expiry() {
    return new FailureException(
        "The transaction outlived its timeout of "
            + Durations.format(timeout)
            + ", which is too short for these orders at this cluster's speed; raise"
            + " --transaction-timeout, or commit in parts with --load-id and --commit-every.");
  }
}
