package dev.orderproducer.publish;

import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.StopSignal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How long to wait for a commit's answer: until the transaction's timeout has passed, but no less
 * than {@code --timeout}, and after a signal no more than that.
 */
final class CommitWait {
  private final long startNanos = System.nanoTime();
  private final Duration timeout;
  private final StopSignal stop;
  private final Deadline limit;
  private @Nullable Deadline afterSignal;

  CommitWait(Duration leftOfTransaction, Duration timeout, StopSignal stop) {
    this.timeout = timeout;
    this.stop = stop;
    this.limit = Deadline.after(Collections.max(List.of(leftOfTransaction, timeout)));
  }

  boolean over() {
    if (afterSignal == null && stop.requested()) {
      afterSignal = Deadline.after(timeout);
    }
    return limit.passed() || (afterSignal != null && afterSignal.passed());
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }
}
