package dev.orderproducer.publish;

import dev.orderproducer.cluster.Deadline;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Tells slow from stuck: its deadline starts again whenever a count has moved. */
final class Stall {
  private final LongSupplier progress;
  private final Duration patience;
  private long seen;
  private Deadline deadline;

  Stall(LongSupplier progress, Duration patience) {
    this.progress = progress;
    this.patience = patience;
    this.seen = progress.getAsLong();
    this.deadline = Deadline.after(patience);
  }

  boolean tooLong() {
    long now = progress.getAsLong();
    if (now != seen) {
      seen = now;
      deadline = Deadline.after(patience);
    }
    return deadline.passed();
  }
}
