package dev.orderproducer.publish;

import java.util.function.Supplier;

/** The transactions of a run, from top to bottom. Most runs have one. */
final class Transaction {
  private Transaction() {}

  /**
   * Returns once every order is committed, and otherwise throws.
   *
   * @param pending asked only after initTransactions, which has fenced any other copy of a load and
   *     settled its last transaction, so that its checkpoint says what is left to send
   */
  static void run(
      DeadlineProducer producer, Supplier<PendingOrders> pending, CommitBoundary boundary) {
    try {
      producer.initTransactions();
      PendingOrders orders = pending.get();
      while (orders.hasNext()) {
        boundary.beforeBegin();
        producer.beginTransaction();
        do {
          producer.send(orders.next());
        } while (orders.hasNext() && !boundary.isReached(producer.ordersInTransaction()));
        producer.flush();
        boundary.beforeCommit();
        // Last, because from here to the commit a crash holds back every other load's start.
        orders.checkpoint(producer.answers()).ifPresent(producer::sendCheckpoint);
        producer.commitTransaction();
      }
    } catch (RuntimeException | Error e) {
      // A commit that was not confirmed may still succeed, so only close is safe.
      if (!producer.isCommitInDoubt()) {
        producer.abortTransaction();
      }
      throw e;
    } finally {
      producer.close();
    }
  }
}
