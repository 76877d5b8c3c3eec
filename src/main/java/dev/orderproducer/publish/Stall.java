package dev.orderproducer.publish;

import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Tells slow from stuck: its deadline starts again whenever a count has moved. */
final class Stall {
  private final LongSupplier progress;
  private final Supplier<Duration> patience;
  private long seen;
  private long sinceNanos = System.nanoTime();

  Stall(LongSupplier progress, Supplier<Duration> patience) {
    this.progress = progress;
    this.patience = patience;
    this.seen = progress.getAsLong();
  }

  boolean tooLong() {
    long now = progress.getAsLong();
    if (now != seen) {
      seen = now;
      sinceNanos = System.nanoTime();
    }
    return System.nanoTime() - sinceNanos >= patience.get().toNanos();
  }
}
