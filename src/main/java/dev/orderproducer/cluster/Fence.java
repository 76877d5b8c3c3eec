package dev.orderproducer.cluster;

import dev.orderproducer.order.Refusal;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.admin.FenceProducersOptions;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;

/** Ends what a transactional id has open, and shuts out its current producer. */
public record Fence(Cluster cluster) {

  /** Returns whether a transaction was open, where the cluster tells. */
  public Optional<Boolean> fence(String id) {
    Optional<TransactionDescription> before;
    try {
      before =
          Cluster.ifAllowed(
              () ->
                  cluster.ask(
                      Coordinator.TRANSACTION,
                      admin -> admin.describeTransactions(List.of(id)).description(id)));
    } catch (TransactionalIdNotFoundException e) {
      // Fencing it would succeed, and leave the readers that the user meant to free still waiting.
      throw new Refusal(
          "The cluster knows no transactional id " + id + "; status shows the open ones.");
    }
    // The client also uses this as a transaction timeout, which the broker must accept.
    long millis =
        Math.min(
            cluster.waiter().timeout().toMillis(),
            before.map(TransactionDescription::transactionTimeoutMs).orElse(Long.MAX_VALUE));
    FenceProducersOptions options = new FenceProducersOptions().timeoutMs((int) millis);
    Acl.transactionalId(id)
        .neededFor(
            () ->
                cluster.ask(
                    Coordinator.TRANSACTION,
                    admin -> admin.fenceProducers(List.of(id), options).epochId(id)));
    return before.map(description -> description.state() == TransactionState.ONGOING);
  }
}
