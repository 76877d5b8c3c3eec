package dev.orderproducer.publish;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.orderproducer.cluster.Coordinator;
import dev.orderproducer.cluster.Deadline;
import dev.orderproducer.cluster.Stuck;
import dev.orderproducer.cluster.Waiter;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.TimeoutException;

/** Kafka's transaction API, in the order of its use: init, begin, send, flush, commit or abort. */
final class Transaction implements AutoCloseable {
  /** Where the current transaction stands. */
  enum State {
    NONE,
    OPEN,
    /** Commit was called and not confirmed. It may still succeed, so only close is safe. */
    IN_DOUBT
  }

  private final Producer<byte[], byte[]> producer;
  private final Duration timeout;
  private final Waiter waiter;
  private State state = State.NONE;
  private Receipts receipts = new Receipts();
  private long beganNanos;

  Transaction(Producer<byte[], byte[]> producer, Duration timeout, Waiter waiter) {
    this.producer = producer;
    this.timeout = timeout;
    this.waiter = waiter;
  }

  /** Fences earlier producers with this id, and settles the transaction that they left. */
  void init() {
    waiter.await(
        Coordinator.TRANSACTION.toString(),
        Waiter.run(() -> repeatOnTimeout(producer::initTransactions)));
  }

  void begin() {
    receipts = new Receipts();
    beganNanos = System.nanoTime();
    producer.beginTransaction();
    state = State.OPEN;
  }

  void send(Order order) {
    send(order, receipts.forOrder(order.key()));
  }

  void sendCheckpoint(Order checkpoint) {
    send(checkpoint, receipts.forCheckpoint());
  }

  private void send(Order order, Callback callback) {
    var record =
        new ProducerRecord<>(
            order.topic(), order.partition(), order.timestamp(), order.key(), order.value());
    for (Header header : order.headers()) {
      record.headers().add(header.name(), header.value());
    }
    try {
      var unused = producer.send(record, callback);
    } finally {
      // Most errors reach only the callback, and what send throws is often an echo of one.
      receipts.check();
    }
  }

  /**
   * Returns once Kafka has accepted everything sent. A slow broker is fine; a silent one is not.
   */
  void flush() {
    String awaited = "Kafka to accept the orders";
    Stall stall = new Stall(receipts::answered, waiter.timeout());
    BooleanSupplier giveUp =
        () -> stall.tooLong() || receipts.failed() || waiter.stop().requested();
    // That flush returned proves nothing; only the count of good answers does.
    while (!receipts.complete()) {
      Future<?> flush = Waiter.run(producer::flush);
      boolean returned = waiter.finishes(awaited, flush, giveUp);
      receipts.check();
      waiter.stop().check();
      if (!returned || stall.tooLong()) {
        throw new Stuck(awaited, waiter.timeout());
      }
      var unused = Waiter.result(flush);
    }
  }

  /** Commits what was flushed. If this throws, {@link #state()} says whether commit was called. */
  Receipts commit() {
    waiter.stop().check();
    if (expired()) {
      // The broker may have aborted it already. Giving up is certain, where a commit is not.
      throw new InvalidTxnStateException("The transaction outlived its timeout");
    }
    state = State.IN_DOUBT;
    Future<?> commit = Waiter.run(() -> repeatOnTimeout(producer::commitTransaction));
    CommitWait wait = new CommitWait(timeout.minus(age()), waiter);
    if (!waiter.finishes("Kafka to confirm the commit", commit, wait::over)) {
      throw new Stuck("Kafka to confirm the commit", wait.elapsed());
    }
    var unused = Waiter.result(commit);
    state = State.NONE;
    return receipts;
  }

  /** Aborts the open transaction, and says whether it is known to have ended. */
  boolean abort() {
    if (state != State.OPEN) {
      throw new IllegalStateException("No open transaction: " + state);
    }
    state = State.NONE;
    Future<?> abort = Waiter.run(() -> repeatOnTimeout(producer::abortTransaction));
    try {
      return waiter.finishes(
              "Kafka to confirm the abort", abort, Deadline.after(waiter.timeout())::passed)
          && Waiter.result(abort) != null;
    } catch (RuntimeException e) {
      return Fencing.caused(e);
    }
  }

  /** A call that timed out is still pending, and only the same call can learn its answer. */
  private static void repeatOnTimeout(Runnable call) {
    while (!Thread.currentThread().isInterrupted()) {
      try {
        call.run();
        return;
      } catch (TimeoutException e) {
        LockSupport.parkNanos(MILLISECONDS.toNanos(10));
      }
    }
    throw new CancellationException();
  }

  /** Closes at once. Given time, the client would try to abort by itself. */
  @Override
  public void close() {
    Waiter.close(() -> producer.close(Duration.ZERO));
  }

  State state() {
    return state;
  }

  Receipts receipts() {
    return receipts;
  }

  Duration timeout() {
    return timeout;
  }

  Duration age() {
    return Duration.ofNanos(System.nanoTime() - beganNanos);
  }

  boolean expired() {
    return age().compareTo(timeout) >= 0;
  }
}
