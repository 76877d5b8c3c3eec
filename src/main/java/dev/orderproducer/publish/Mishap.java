package dev.orderproducer.publish;

import dev.orderproducer.cluster.Cluster;
import dev.orderproducer.cluster.Commands;
import java.util.Optional;

/** Ends a delivery that went wrong: aborts if that is allowed, and says what is in Kafka now. */
record Mishap(Transaction transaction, Plan plan, Cluster cluster, Tally tally) {

  Outcome outcomeOf(Throwable cause) {
    // Explained first, because an abort adds to the transaction's age.
    String why =
        Fencing.caused(cause) ? Fencing.explain(plan, transaction) : cluster.explain(cause);
    if (transaction.state() == Transaction.State.IN_DOUBT) {
      return new Outcome.Unknown(
          new Outcome.Trouble(cause, why, "The commit is in doubt. " + howToFindOut()));
    }
    boolean open = transaction.state() == Transaction.State.OPEN;
    if (!open && tally.commits() == 0) {
      return Outcome.beforeSending(cause, why, cluster.waiter().stop());
    }
    String aborted =
        open
            ? " read_uncommitted readers may see orders that were sent and not committed."
                + abort().map(" "::concat).orElse("")
            : "";
    if (tally.commits() > 0) {
      String state =
          (tally.skipped() + tally.committed())
              + " of "
              + tally.orders()
              + " orders are committed; the same command sends the rest.";
      return new Outcome.Partial(new Outcome.Trouble(cause, why, state + aborted));
    }
    Outcome.Trouble trouble =
        new Outcome.Trouble(cause, why, "This run committed nothing." + aborted);
    return cluster.waiter().stop().requested()
        ? new Outcome.Signalled(trouble)
        : new Outcome.Failed(trouble);
  }

  /** Returns what the user must know if the abort failed, which changes no outcome. */
  Optional<String> abort() {
    tally.abort();
    return transaction.abort()
        ? Optional.empty()
        : Optional.of(
            "The abort was not confirmed, so readers may be held back until the transaction times"
                + " out or you run `"
                + Commands.fence(plan.transactionalId())
                + "`.");
  }

  private String howToFindOut() {
    if (plan.load() != null) {
      return "Run the same command again: it finds out, and sends only what is missing.";
    }
    Span span = transaction.receipts().spans().get(0);
    return String.format(
        "A rerun could send the orders twice. To find out, run `%s`, then `order-producer consume"
            + " -t %s -o json`: all were committed if it shows partition %s, offset %s, and"
            + " otherwise none.",
        Commands.fence(plan.transactionalId()), span.topic(), span.partition(), span.lastOffset());
  }
}
