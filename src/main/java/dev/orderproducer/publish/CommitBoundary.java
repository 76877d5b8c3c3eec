package dev.orderproducer.publish;

import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.publish.outcome.AbortRequestedException;
import dev.orderproducer.run.Deadline;
import dev.orderproducer.run.Notes;
import dev.orderproducer.run.StopSignal;
import dev.orderproducer.wording.Durations;
import java.time.Duration;

/** When to begin a transaction, and when to commit it. */
final class CommitBoundary {
  private final PublishOptions options;
  private final long commitEvery;
  private final TargetTopics topics;
  private final StopSignal stop;
  private final Notes notes;
  private Deadline nextTurn = Deadline.after(Duration.ZERO);
  private boolean held;

  CommitBoundary(PublishOptions options, TargetTopics topics, StopSignal stop, Notes notes) {
    this.options = options;
    this.commitEvery = options.load() == null ? Long.MAX_VALUE : options.load().commitEvery();
    this.topics = topics;
    this.stop = stop;
    this.notes = notes;
  }

  /** Keeps to {@code --rate}. No transaction is open meanwhile, so other producers' orders pass. */
  void beforeBegin() {
    if (options.rate() != null) {
      stop.sleep(nextTurn.remaining());
      nextTurn = Deadline.after(Duration.ofSeconds(commitEvery).dividedBy(options.rate()));
    }
  }

  boolean isReached(long ordersInTransaction) {
    return ordersInTransaction == commitEvery;
  }

  /** Waits as long as was asked, and throws if the transaction is not to be committed. */
  void beforeCommit() {
    if (!options.hold().isZero()) {
      if (!held) {
        held = true;
        notes.note("Holding the transaction open for " + Durations.format(options.hold()) + ".");
      }
      stop.sleep(options.hold());
    }
    if (options.abort()) {
      throw new AbortRequestedException();
    }
    topics.requireNoneDeleted();
    options.lastLook().run();
  }
}
