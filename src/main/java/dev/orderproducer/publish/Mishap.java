package dev.orderproducer.publish;

import dev.orderproducer.cluster.Cluster;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Ends a delivery that went wrong: aborts if that is allowed, and says what is in Kafka now. */
record Mishap(
    Transaction transaction, Plan plan, Cluster cluster, Tally tally, TargetTopics topics) {
  Outcome outcomeOf(Throwable cause) {
    // Explained first, because an abort adds to the transaction's age.
    String why = explain(cause);
    String aborted = "";
    String visible = " read_uncommitted readers may see orders that were sent and not committed.";
    if (transaction.state() == Transaction.State.IN_DOUBT) {
      transaction.close();
      CommitReadBack readBack = new CommitReadBack(cluster, plan, transaction.receipts().last());
      Duration left =
          Collections.max(List.of(Duration.ZERO, transaction.timeout().minus(transaction.age())));
      switch (readBack.settle(left)) {
        case UNKNOWN -> {
          return new Outcome.Unknown(
              new Outcome.Trouble(cause, why, "The commit is in doubt. " + readBack.advice()));
        }
        case COMMITTED -> tally.commit(transaction.receipts(), transaction.age());
        case ABORTED -> {
          tally.abort();
          aborted = visible;
        }
      }
      if (tally.skipped() + tally.committed() == tally.orders()) {
        cluster
            .waiter()
            .note("Kafka did not confirm the commit, but reading back shows that it worked.");
        return new Outcome.Committed();
      }
    } else if (transaction.state() == Transaction.State.OPEN) {
      aborted = visible + abort().map(" "::concat).orElse("");
    } else if (tally.commits() == 0) {
      return Outcome.beforeSending(cause, why, cluster.waiter().stop());
    }
    if (tally.commits() > 0) {
      String state =
          (tally.skipped() + tally.committed())
              + " of "
              + tally.orders()
              + " orders are committed; the same command sends the rest.";
      return new Outcome.Partial(new Outcome.Trouble(cause, why, state + aborted));
    }
    return Outcome.nothingCommitted(
        new Outcome.Trouble(cause, why, "This run committed nothing." + aborted),
        cluster.waiter().stop());
  }

  private String explain(Throwable cause) {
    if (cause instanceof TransactionExpiredException) {
      return String.valueOf(cause.getMessage());
    }
    if (Fencing.caused(cause)) {
      return Fencing.explain(plan, transaction);
    }
    return topics.deletion(cause).orElseGet(() -> cluster.explain(cause));
  }

  /** Returns what the user must know if the abort failed, which changes no outcome. */
  Optional<String> abort() {
    tally.abort();
    return transaction.abort()
        ? Optional.empty()
        : Optional.of(
            "The abort was not confirmed, so readers may be held back until the transaction times"
                + " out or you run `"
                + cluster.settings().commands().fence(plan.transactionalId())
                + "`.");
  }
}
