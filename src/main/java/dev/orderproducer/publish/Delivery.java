package dev.orderproducer.publish;

import dev.orderproducer.cluster.Cluster;
import dev.orderproducer.cluster.Commands;
import dev.orderproducer.cluster.Durations;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSource;
import java.util.Optional;
import java.util.function.Predicate;

/** The second read of the input: it sends the orders and turns whatever happens into an outcome. */
final class Delivery {
  private final Transaction transaction;
  private final Plan plan;
  private final Cluster cluster;
  private final Tally tally;
  private final Predicate<Order> needsOwnBatch;
  private boolean sent;

  Delivery(
      Transaction transaction,
      Plan plan,
      Cluster cluster,
      Tally tally,
      Predicate<Order> needsOwnBatch) {
    this.needsOwnBatch = needsOwnBatch;
    this.transaction = transaction;
    this.plan = plan;
    this.cluster = cluster;
    this.tally = tally;
  }

  /** Sends with a producer that is initialised. */
  Outcome run(OrderSource source) {
    try {
      source.read((order, place) -> send(order));
      if (plan.abort()) {
        flushAndHold();
        abort().ifPresent(cluster.waiter()::note);
        return new Outcome.Aborted();
      }
      commit();
      return new Outcome.Committed();
    } catch (RuntimeException | Error e) {
      return transaction.state() == Transaction.State.IN_DOUBT ? unknown(e) : failed(e);
    }
  }

  private void send(Order order) {
    cluster.waiter().stop().check();
    if (transaction.state() == Transaction.State.NONE) {
      transaction.begin();
      sent = true;
    }
    Order whole = order.plus(plan.headers());
    transaction.send(whole);
    if (needsOwnBatch.test(whole)) {
      transaction.flush();
    }
  }

  private void flushAndHold() {
    transaction.flush();
    if (!plan.hold().isZero()) {
      cluster
          .waiter()
          .note("Holding the transaction open for " + Durations.format(plan.hold()) + ".");
      cluster.waiter().pause(plan.hold());
    }
  }

  private void commit() {
    flushAndHold();
    tally.commit(transaction.commit(), transaction.age());
  }

  /** Returns what the user must know if the abort failed, which changes no outcome. */
  private Optional<String> abort() {
    tally.abort();
    return transaction.abort()
        ? Optional.empty()
        : Optional.of(
            "The abort was not confirmed, so readers may be held back until the transaction times"
                + " out or you run: "
                + Commands.fence(plan.transactionalId()));
  }

  private Outcome failed(Throwable cause) {
    if (!sent) {
      return Publisher.nothingSent(cause, cluster);
    }
    // Explained first, because the abort adds to the transaction's age.
    String why = explain(cause);
    Optional<String> leftOpen =
        transaction.state() == Transaction.State.OPEN ? abort() : Optional.empty();
    String state =
        "This run committed nothing, but read_uncommitted readers may see the orders that it sent."
            + leftOpen.map(" "::concat).orElse("");
    Outcome.Trouble trouble = new Outcome.Trouble(cause, why, state);
    return cluster.waiter().stop().requested()
        ? new Outcome.Signalled(trouble)
        : new Outcome.Failed(trouble);
  }

  private Outcome unknown(Throwable cause) {
    Span span = transaction.receipts().spans().get(0);
    String state =
        "The commit is in doubt, and a rerun could send the orders twice. To find out, run `"
            + Commands.fence(plan.transactionalId())
            + "`, then `order-producer consume -t "
            + span.topic()
            + " -o json`: all were committed if it shows partition "
            + span.partition()
            + ", offset "
            + span.lastOffset()
            + ", and otherwise none.";
    return new Outcome.Unknown(new Outcome.Trouble(cause, explain(cause), state));
  }

  private String explain(Throwable cause) {
    return Fencing.caused(cause) ? Fencing.explain(plan, transaction) : cluster.explain(cause);
  }
}
