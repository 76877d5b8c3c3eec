package dev.orderproducer.publish;

/** The transactions of a run, from top to bottom. Most runs have one. */
final class Transaction {
  private Transaction() {}

  /** Returns once every order is committed, and otherwise throws. */
  static void run(DeadlineProducer producer, PendingOrders orders, CommitBoundary boundary) {
    try {
      while (orders.needsTransaction()) {
        boundary.beforeBegin();
        producer.beginTransaction();
        while (orders.nextJoinsTransaction(boundary.isFull(producer.ordersInTransaction()))) {
          producer.send(orders.next());
        }
        producer.flush();
        boundary.beforeCommit();
        // Last, because from here to the commit a crash holds back every other load's start.
        orders.endTransaction(producer.answers()).forEach(producer::sendCheckpoint);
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
