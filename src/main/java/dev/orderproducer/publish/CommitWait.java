package dev.orderproducer.publish;

import dev.orderproducer.cluster.Deadline;
import dev.orderproducer.cluster.Waiter;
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
  private final Waiter waiter;
  private final Deadline limit;
  private @Nullable Deadline afterSignal;

  CommitWait(Duration leftOfTransaction, Waiter waiter) {
    this.waiter = waiter;
    this.limit = Deadline.after(Collections.max(List.of(leftOfTransaction, waiter.timeout())));
  }

  boolean over() {
    if (afterSignal == null && waiter.stop().requested()) {
      afterSignal = Deadline.after(waiter.timeout());
    }
    return limit.passed() || (afterSignal != null && afterSignal.passed());
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }
}
