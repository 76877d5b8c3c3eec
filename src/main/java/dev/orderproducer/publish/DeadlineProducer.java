package dev.orderproducer.publish;

import dev.orderproducer.kafka.Acl;
import dev.orderproducer.kafka.Brokers;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.ClusterTimeoutException;
import dev.orderproducer.kafka.Coordinator;
import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Causes;
import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.StoppedException;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.Order;
import dev.orderproducer.publish.outcome.Acknowledgements;
import dev.orderproducer.publish.outcome.Commits;
import dev.orderproducer.publish.outcome.FencedException;
import dev.orderproducer.publish.outcome.LastTransaction;
import dev.orderproducer.publish.outcome.ReceiptLog;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Kafka's producer, whose every call has a deadline, heeds the stop signal and is counted. */
final class DeadlineProducer {
  private static final String ACCEPTING = "Kafka to accept the orders";
  private static final String CONFIRMING = "Kafka to confirm the commit";
  private static final Duration REPEAT_DELAY = Duration.ofMillis(10);

  private final Cluster cluster;
  private final ProducerSettings settings;
  private final Function<Map<String, Object>, Producer<byte[], byte[]>> factory;
  private final Commits commits = new Commits();
  private final TransactionalId id;

  private final SendWindow window;
  private final TransactionClock clock;
  private Producer<byte[], byte[]> producer;
  private volatile Acknowledgements answers;
  private final SendWatchdog watchdog;
  private LastTransaction last = LastTransaction.SETTLED;
  private boolean open;
  private boolean closed;

  DeadlineProducer(
      Cluster cluster,
      ProducerSettings settings,
      Function<Map<String, Object>, Producer<byte[], byte[]>> factory,
      ReceiptLog receipts) {
    this.cluster = cluster;
    this.settings = settings;
    this.factory = properties -> cluster.settings().build(() -> factory.apply(properties));
    this.id = settings.options().id();

    this.window = settings.sendWindow();
    this.answers = new Acknowledgements(receipts, settings.ownTimestampsUpTo());
    this.clock = new TransactionClock(settings.transactionTimeout());
    this.producer = this.factory.apply(settings.with(clock.timeout()));
    this.watchdog = new SendWatchdog(this::giveUp);
  }

  /** Lowers a default timeout that the broker rejects. A rejected init has fenced nobody. */
  void initTransactions() {
    try {
      Acl.transactionalId(id.name())
          .neededToRun(() -> awaitCoordinator(() -> repeatOnTimeout(producer::initTransactions)));
    } catch (KafkaException e) {
      // The client gives this error no type of its own.
      if (!Causes.mention(e, Brokers.MAX_TRANSACTION_TIMEOUT)) {
        throw e;
      }
      discard(producer);
      clock.setTimeout(
          settings.lowered(clock.timeout(), new Brokers(cluster).maxTransactionTimeout()));
      producer = factory.apply(settings.with(clock.timeout()));
      initTransactions();
    }
  }

  void beginTransaction() {
    Optional<FailureException> lostReceipts = commits.receiptsFailure();
    if (lostReceipts.isPresent()) {
      throw lostReceipts.get();
    }
    clock.start();
    if (commits.count() > 0) {
      raiseEpoch();
    }
    answers = answers.next();
    producer.beginTransaction();
    open = true;
  }

  /**
   * On transaction protocol 1, a delayed copy of the last commit request could end the next
   * transaction (KAFKA-17754). An abort after a failed send makes the client ask for a new epoch,
   * which shuts that copy out and still leaves a fenced producer fenced. Protocol 2 raises the
   * epoch by itself, and there this sends no request.
   */
  private void raiseEpoch() {
    awaitCoordinator(
        () -> {
          producer.beginTransaction();
          // The client refuses this record by itself, which is the failed send that the abort
          // needs.
          var unused = producer.send(record(settings.unsendable(answers.last().topic()), null));
          repeatOnTimeout(producer::abortTransaction);
        });
  }

  void send(EncodedOrder order) {
    Long timestamp = order.record().timestamp();
    // The client reads the clock in any case, so we do only for a receipt.
    if (timestamp == null && answers.mayGiveReceipt()) {
      timestamp = System.currentTimeMillis();
    }
    send(order.record(), timestamp, answers.forOrder(order, timestamp));
    if (window.isFullAfter(order.record(), answers)) {
      flush();
    }
  }

  void sendCheckpoint(Order checkpoint) {
    settings.requireRoomFor(checkpoint);
    send(checkpoint, null, answers.forCheckpoint());
    if (window.isFullAfter(checkpoint, answers)) {
      flush();
    }
  }

  private void send(Order order, @Nullable Long timestamp, Callback callback) {
    watchdog.step();
    try {
      var unused = producer.send(record(order, timestamp), callback);
    } catch (RuntimeException e) {
      // What send throws is often the watchdog's interrupt, or an echo of a callback's error.
      throw e instanceof InterruptException || answers.failed() ? whyGivenUp() : explained(e);
    } finally {
      watchdog.step();
    }
    if (answers.failed()) {
      throw whyGivenUp();
    }
  }

  private static ProducerRecord<byte[], byte[]> record(Order order, @Nullable Long timestamp) {
    var record =
        new ProducerRecord<>(
            order.topic(), order.partition(), timestamp, order.key(), order.value());
    for (int i = 0; i < order.headers().size(); i++) {
      record.headers().add(order.headers().get(i).name(), order.headers().get(i).value());
    }
    return record;
  }

  /**
   * Returns once Kafka has accepted everything sent. A slow broker is fine; a silent one is not.
   */
  void flush() {
    BooleanSupplier giveUp = giveUp();
    // That flush returned proves nothing; only the count of good answers does.
    while (!answers.complete()) {
      Future<?> flush = Background.run(producer::flush);
      if (!cluster.finishes(ACCEPTING, flush, giveUp) || giveUp.getAsBoolean()) {
        throw whyGivenUp();
      }
      var unused = result(flush);
    }
    window.flushed();
    answers.collectReceipts();
  }

  void commitTransaction() {
    flush();
    if (clock.expired()) {
      // The broker may have aborted it already. Giving up is certain, where a commit is not.
      throw clock.expiry();
    }
    cluster.stop().checkAndMarkCommitting();
    last =
        new LastTransaction.InDoubt(
            id.adviceOnDoubt(answers.last(), cluster.settings().commands()));
    Future<?> commit = Background.run(() -> repeatOnTimeout(producer::commitTransaction));
    CommitWait wait = new CommitWait(clock.remaining(), cluster.timeout(), cluster.stop());
    if (!cluster.finishes(CONFIRMING, commit, wait::over)) {
      throw new ClusterTimeoutException(CONFIRMING, wait.elapsed());
    }
    var unused = result(commit);
    committed();
  }

  private void committed() {
    open = false;
    commits.add(answers, clock.age());
    last = LastTransaction.SETTLED;
  }

  /** Tries to find out how a commit in doubt has ended. Call it once the producer is closed. */
  void settleDoubt() {
    if (!isCommitInDoubt()) {
      return;
    }
    switch (new CommitReadBack(cluster, id, answers.last()).settle(clock.remaining())) {
      case COMMITTED -> {
        committed();
        cluster
            .notes()
            .note("Kafka did not confirm the commit, but reading back shows that it worked.");
      }
      case ABORTED -> aborted(true);
      case UNKNOWN -> {}
    }
  }

  boolean isCommitInDoubt() {
    return last instanceof LastTransaction.InDoubt;
  }

  /** Aborts the open transaction, if there is one. A failure to do so changes no outcome. */
  void abortTransaction() {
    watchdog.close();
    if (!open) {
      return;
    }
    Future<?> abort = Background.run(() -> repeatOnTimeout(producer::abortTransaction));
    boolean ended;
    try {
      ended =
          cluster.finishes(
                  "Kafka to confirm the abort", abort, Deadline.after(cluster.timeout())::passed)
              && Background.result(abort) != null;
    } catch (RuntimeException e) {
      ended = isFencing(e);
    }
    aborted(ended);
  }

  private void aborted(boolean confirmed) {
    commits.addAbort();
    last =
        confirmed
            ? LastTransaction.SETTLED
            : new LastTransaction.AbortUnconfirmed(cluster.settings().commands().fence(id.name()));
  }

  void close() {
    if (!closed) {
      closed = true;
      watchdog.close();
      discard(producer);
    }
  }

  /** Closes at once. Given time, the client would try to abort by itself. */
  private static void discard(Producer<byte[], byte[]> producer) {
    Background.close(() -> producer.close(Duration.ZERO));
  }

  long ordersInTransaction() {
    return answers.orders();
  }

  Acknowledgements answers() {
    return answers;
  }

  Commits commits() {
    return commits;
  }

  LastTransaction last() {
    return last;
  }

  private BooleanSupplier giveUp() {
    Acknowledgements watched = answers;
    AnswerWait wait =
        new AnswerWait(
            watched, producer::metrics, cluster.timeout().plus(settings.timeForLargestOrder()));
    return () -> watched.failed() || cluster.stop().requested() || clock.expired() || wait.over();
  }

  private RuntimeException whyGivenUp() {
    if (cluster.stop().requested()) {
      return new StoppedException();
    }
    return clock.expired()
        ? clock.expiry()
        : answers
            .error()
            .map(this::explained)
            .orElseGet(() -> new ClusterTimeoutException(ACCEPTING, cluster.timeout()));
  }

  private void awaitCoordinator(Runnable call) {
    try {
      var unused = cluster.await(Coordinator.TRANSACTION, Background.run(call));
    } catch (KafkaException e) {
      throw explained(e);
    }
  }

  private <T> T result(Future<T> call) {
    try {
      return Background.result(call);
    } catch (KafkaException e) {
      throw explained(e);
    }
  }

  /**
   * Kafka shuts a producer out alike for a rival and a timeout; only the clock tells them apart.
   */
  private RuntimeException explained(RuntimeException failure) {
    if (!isFencing(failure)) {
      return failure;
    }
    return clock.expired() ? clock.expiry() : new FencedException(id.adviceOnRival(), failure);
  }

  private static boolean isFencing(Throwable failure) {
    return Causes.include(failure, ProducerFencedException.class)
        || Causes.include(failure, InvalidProducerEpochException.class)
        || Causes.include(failure, InvalidTxnStateException.class);
  }

  /** A call that timed out is still pending, and only the same call can learn its answer. */
  private static void repeatOnTimeout(Runnable call) {
    while (true) {
      try {
        call.run();
        return;
      } catch (TimeoutException e) {
        Background.sleep(REPEAT_DELAY);
      }
    }
  }
}
