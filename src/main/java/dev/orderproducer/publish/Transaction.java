package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.orderproducer.cluster.Coordinator;
import dev.orderproducer.cluster.Deadline;
import dev.orderproducer.cluster.Stuck;
import dev.orderproducer.cluster.Waiter;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.StoppedException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Kafka's transaction API, in the order of its use: init, begin, send, flush, commit or abort. */
final class Transaction implements AutoCloseable {
  /** Where the current transaction stands. */
  enum State {
    NONE,
    OPEN,
    /** Commit was called and not confirmed. It may still succeed, so only close is safe. */
    IN_DOUBT
  }

  private static final String ACCEPTING = "Kafka to accept the orders";

  private final Producer<byte[], byte[]> producer;
  private final Duration timeout;
  private final Waiter waiter;
  private final Duration timeForLargestOrder;
  private final SendWindow window;
  private final Order unsendable;
  private @Nullable SendWatchdog watchdog;
  private boolean committedBefore;
  private State state = State.NONE;
  private volatile Receipts receipts = new Receipts();
  private volatile long beganNanos;
  private volatile long longestThrottleMillis;

  Transaction(
      Producer<byte[], byte[]> producer,
      Duration timeout,
      Waiter waiter,
      Duration timeForLargestOrder,
      SendWindow window,
      Order unsendable) {
    this.timeForLargestOrder = timeForLargestOrder;
    this.window = window;
    this.unsendable = unsendable;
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
    beganNanos = System.nanoTime();
    if (committedBefore) {
      raiseEpoch();
    }
    receipts = receipts.next();
    if (watchdog == null) {
      watchdog = new SendWatchdog(this::giveUp);
    }
    producer.beginTransaction();
    state = State.OPEN;
  }

  /**
   * On transaction protocol 1, a delayed copy of the last commit request could end the next
   * transaction (KAFKA-17754). An abort after a failed send makes the client ask for a new epoch,
   * which shuts that copy out and still leaves a fenced producer fenced. Protocol 2 raises the
   * epoch by itself, and there this sends no request.
   */
  private void raiseEpoch() {
    waiter.await(
        Coordinator.TRANSACTION.toString(),
        Waiter.run(
            () -> {
              producer.beginTransaction();
              var unused = producer.send(record(unsendable));
              repeatOnTimeout(producer::abortTransaction);
            }));
  }

  void send(Order order) {
    send(order, receipts.forOrder(order.key()));
    if (window.isFullAfter(order)) {
      flush();
    }
  }

  void sendCheckpoint(Order checkpoint) {
    send(checkpoint, receipts.forCheckpoint());
  }

  private static ProducerRecord<byte[], byte[]> record(Order order) {
    var record =
        new ProducerRecord<>(
            order.topic(), order.partition(), order.timestamp(), order.key(), order.value());
    for (Header header : order.headers()) {
      record.headers().add(header.name(), header.value());
    }
    return record;
  }

  private void send(Order order, Callback callback) {
    requireNonNull(watchdog).step();
    try {
      var unused = producer.send(record(order), callback);
    } catch (InterruptException e) {
      watchdog.close();
      throw whyGivenUp();
    } catch (RuntimeException e) {
      // What send throws is often an echo of an error that reached only the callback.
      throw receipts.failed() ? whyGivenUp() : e;
    }
    watchdog.step();
    if (receipts.failed()) {
      throw whyGivenUp();
    }
  }

  /**
   * Returns once Kafka has accepted everything sent. A slow broker is fine; a silent one is not.
   */
  void flush() {
    BooleanSupplier giveUp = giveUp();
    // That flush returned proves nothing; only the count of good answers does.
    while (!receipts.complete()) {
      Future<?> flush = Waiter.run(producer::flush);
      if (!waiter.finishes(ACCEPTING, flush, giveUp) || giveUp.getAsBoolean()) {
        throw whyGivenUp();
      }
      var unused = Waiter.result(flush);
    }
    window.flushed();
  }

  private BooleanSupplier giveUp() {
    Receipts answers = receipts;
    Stall stall =
        new Stall(
            answers::answered, () -> waiter.timeout().plus(timeForLargestOrder).plus(throttle()));
    return () -> answers.failed() || waiter.stop().requested() || expired() || stall.tooLong();
  }

  /** The longest that a quota has lately told the client to wait. */
  private Duration throttle() {
    for (Metric metric : producer.metrics().values()) {
      if (metric.metricName().name().equals("produce-throttle-time-max")
          && metric.metricValue() instanceof Double millis
          && millis > longestThrottleMillis) {
        longestThrottleMillis = millis.longValue();
      }
    }
    return Duration.ofMillis(longestThrottleMillis);
  }

  private RuntimeException whyGivenUp() {
    if (waiter.stop().requested()) {
      return new StoppedException();
    }
    if (expired()) {
      return new TransactionExpiredException(timeout);
    }
    return receipts.error().orElseGet(() -> new Stuck(ACCEPTING, waiter.timeout()));
  }

  /** Commits what was flushed. If this throws, {@link #state()} says whether commit was called. */
  Receipts commit() {
    if (expired()) {
      // The broker may have aborted it already. Giving up is certain, where a commit is not.
      throw new TransactionExpiredException(timeout);
    }
    waiter.stop().checkBeforeCommit();
    state = State.IN_DOUBT;
    Future<?> commit = Waiter.run(() -> repeatOnTimeout(producer::commitTransaction));
    CommitWait wait = new CommitWait(timeout.minus(age()), waiter);
    if (!waiter.finishes("Kafka to confirm the commit", commit, wait::over)) {
      throw new Stuck("Kafka to confirm the commit", wait.elapsed());
    }
    var unused = Waiter.result(commit);
    committedBefore = true;
    state = State.NONE;
    return receipts;
  }

  /** Aborts the open transaction, and says whether it is known to have ended. */
  boolean abort() {
    if (state != State.OPEN) {
      throw new IllegalStateException("No open transaction: " + state);
    }
    requireNonNull(watchdog).close();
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
    if (watchdog != null) {
      watchdog.close();
    }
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
