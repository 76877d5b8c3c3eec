package dev.orderproducer.publish;

import dev.orderproducer.cluster.Causes;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.ProducerFencedException;

/** Kafka shuts a producer out in the same way for a rival and for a transaction that timed out. */
final class Fencing {
  private Fencing() {}

  static boolean caused(Throwable failure) {
    return Causes.include(failure, ProducerFencedException.class)
        || Causes.include(failure, InvalidProducerEpochException.class)
        || Causes.include(failure, InvalidTxnStateException.class);
  }

  /** Only the transaction's age tells the two apart. */
  static String explain(Plan plan, Transaction transaction) {
    if (transaction.expired()) {
      return TransactionExpiredException.describe(transaction.timeout());
    }
    return "Another producer, or a fence command, took over the transactional id "
        + plan.transactionalId()
        + (plan.load() == null
            ? "; give each run its own --transactional-id."
            : "; run one copy of a load at a time.");
  }
}
