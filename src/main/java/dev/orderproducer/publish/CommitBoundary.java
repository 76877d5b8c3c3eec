package dev.orderproducer.publish;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.publish.outcome.AbortRequestedException;
import dev.orderproducer.wording.Durations;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** When to begin a transaction, and when to commit it. */
final class CommitBoundary {
  private static final Duration SECOND = Duration.ofSeconds(1);

  private final CommitOptions options;
  private final OrderSource orders;
  private final Destinations topics;
  private final Cluster cluster;

  /** Each recent transaction counts against the rate until a second after its end. */
  private final Deque<Deadline> recent = new ArrayDeque<>();

  private @Nullable Deadline nextTurn;

  CommitBoundary(CommitOptions options, OrderSource orders, Destinations topics, Cluster cluster) {
    this.options = options;
    this.orders = orders;
    this.topics = topics;
    this.cluster = cluster;
  }

  /** Keeps to {@code --rate}. No transaction is open meanwhile, so other producers' orders pass. */
  void beforeBegin() {
    if (options.rate().isEmpty()) {
      return;
    }
    long perSecond = options.rate().getAsInt() / options.commitEvery();
    if (nextTurn != null) {
      recent.add(Deadline.after(SECOND));
      cluster.stop().sleep(nextTurn.remaining());
    }
    // Even turns alone would let a late transaction and the punctual ones after it share a second.
    while (!recent.isEmpty() && (recent.size() >= perSecond || recent.element().passed())) {
      cluster.stop().sleep(recent.remove().remaining());
    }
    nextTurn = Deadline.after(SECOND.dividedBy(perSecond));
  }

  boolean isFull(long ordersInTransaction) {
    return ordersInTransaction >= options.commitEvery();
  }

  /** Waits as long as was asked, and throws if the transaction is not to be committed. */
  void beforeCommit() {
    if (!options.hold().isZero()) {
      cluster
          .notes()
          .note("Holding the transaction open for " + Durations.format(options.hold()) + ".");
      cluster.stop().sleep(options.hold());
    }
    if (options.abort()) {
      throw new AbortRequestedException();
    }
    topics.requireNoneDeleted();
    orders.refuseIfNotMeant();
  }
}
