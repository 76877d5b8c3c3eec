package dev.orderproducer.lifecycle;

import java.time.Duration;

/** A moment on the monotonic clock. */
public record Deadline(long nanos) {

  public static Deadline after(Duration wait) {
    return new Deadline(System.nanoTime() + wait.toNanos());
  }

  public boolean passed() {
    return System.nanoTime() - nanos >= 0;
  }

  public Duration remaining() {
    return Duration.ofNanos(Math.max(0, nanos - System.nanoTime()));
  }
}
