package dev.orderproducer.publish;

import dev.orderproducer.cluster.Cluster;
import dev.orderproducer.cluster.Durations;
import dev.orderproducer.cluster.Waiter;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSource;
import org.jspecify.annotations.Nullable;

/** The second read of the input: it sends the orders, and commits them with their checkpoints. */
final class Delivery {
  private final Transaction transaction;
  private final Plan plan;
  private final Cluster cluster;
  private final Tally tally;
  private final TargetTopics topics;
  private final @Nullable Resumption resumption;
  private long inTransaction;

  /** Takes a transaction that is initialised, and a resumption if the run is a load. */
  Delivery(
      Transaction transaction,
      Plan plan,
      Cluster cluster,
      Tally tally,
      TargetTopics topics,
      @Nullable Resumption resumption) {
    this.transaction = transaction;
    this.plan = plan;
    this.cluster = cluster;
    this.tally = tally;
    this.topics = topics;
    this.resumption = resumption;
  }

  Outcome run(OrderSource source) {
    Mishap mishap = new Mishap(transaction, plan, cluster, tally, topics);
    try {
      source.read((order, place) -> take(order));
      if (inTransaction == 0) {
        return new Outcome.AlreadyLoaded();
      }
      if (plan.abort()) {
        flushAndHold();
        mishap.abort().ifPresent(cluster.waiter()::note);
        return new Outcome.Aborted();
      }
      commit();
      return new Outcome.Committed();
    } catch (RuntimeException | Error e) {
      return mishap.outcomeOf(e);
    }
  }

  private void take(Order own) {
    cluster.waiter().stop().check();
    // A full transaction waits for the next order, so the last commit follows the input's end.
    if (inTransaction == plan.commitEvery()) {
      commit();
    }
    if (resumption != null && !resumption.isNew(own)) {
      tally.skip(resumption.skipped());
      return;
    }
    if (inTransaction++ == 0) {
      plan.lastLook().run();
      topics.createMissing();
      transaction.begin();
    }
    transaction.send(own.plus(plan.headers()));
  }

  private void commit() {
    flushAndHold();
    topics.requireNoneDeleted();
    plan.lastLook().run();
    if (resumption != null) {
      // Last, because from here until the commit a crash holds back every other load's start.
      transaction.sendCheckpoint(resumption.checkpoint());
      transaction.flush();
    }
    tally.commit(transaction.commit(), transaction.age());
    inTransaction = 0;
  }

  private void flushAndHold() {
    transaction.flush();
    if (!plan.hold().isZero()) {
      Waiter waiter = cluster.waiter();
      waiter.note("Holding the transaction open for " + Durations.format(plan.hold()) + ".");
      waiter.pause(plan.hold());
    }
  }
}
