package dev.orderproducer.publish.outcome;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.order.EncodedOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Kafka's answers to the sends of one transaction. The client's network thread writes them, and
 * they are read once {@link #complete()} says that all are in.
 */
public final class Acknowledgements {
  /** How many orders get a receipt of their own. The others are only counted. */
  private static final int KEPT = 1000;

  /** Keeps the heap small when keys are huge. */
  private static final long KEPT_KEY_BYTES = 8 * 1024 * 1024;

  private final AtomicReferenceArray<Receipt> first = new AtomicReferenceArray<>(KEPT);
  private final Map<TopicPartition, Counter> partitions = new HashMap<>();
  private final AtomicReference<@Nullable Exception> firstError = new AtomicReference<>();
  private final AtomicLong answered = new AtomicLong();
  private final Callback counting = this::count;
  private long sent;
  private long kept;
  private long keyBytes;
  private @Nullable RecordMetadata last;

  private static final class Counter {
    long orders;
    long firstOffset;
    long lastOffset;
  }

  /** Those of the next transaction, with what is left of the run's room for single receipts. */
  public Acknowledgements next() {
    Acknowledgements next = new Acknowledgements();
    next.kept = kept;
    next.keyBytes = keyBytes;
    return next;
  }

  /** The callback for the next order. */
  public Callback forOrder(EncodedOrder order) {
    byte[] key = order.original().key();
    long index = sent++;
    keyBytes += key == null ? 0 : key.length;
    if (kept++ >= KEPT || keyBytes > KEPT_KEY_BYTES) {
      return counting;
    }
    return (metadata, error) -> {
      if (error == null) {
        first.set(
            (int) index,
            new Receipt(
                key,
                metadata.topic(),
                metadata.partition(),
                metadata.offset(),
                metadata.timestamp()));
      }
      count(metadata, error);
    };
  }

  /** The callback for a checkpoint, which must be answered too but is no order. */
  public Callback forCheckpoint() {
    sent++;
    return (metadata, error) -> answer(metadata, error);
  }

  private void count(RecordMetadata metadata, @Nullable Exception error) {
    if (error == null) {
      Counter counter =
          partitions.computeIfAbsent(
              new TopicPartition(metadata.topic(), metadata.partition()), p -> new Counter());
      if (counter.orders++ == 0) {
        counter.firstOffset = metadata.offset();
      }
      counter.lastOffset = metadata.offset();
    }
    answer(metadata, error);
  }

  private void answer(RecordMetadata metadata, @Nullable Exception error) {
    if (error == null) {
      last = metadata;
      answered.incrementAndGet();
    } else {
      firstError.compareAndSet(null, error);
    }
  }

  /** The first error. Later ones only repeat that the transaction is doomed. */
  public Optional<RuntimeException> error() {
    return Optional.ofNullable(firstError.get())
        .map(
            error ->
                error instanceof RuntimeException unchecked
                    ? unchecked
                    : new IllegalStateException(error));
  }

  public boolean failed() {
    return firstError.get() != null;
  }

  /** The newest answer, of a transaction that is complete. */
  public RecordMetadata last() {
    return requireNonNull(last);
  }

  /** How many were sent, before the checkpoint. */
  public long orders() {
    return sent;
  }

  public long answered() {
    return answered.get();
  }

  public boolean complete() {
    return answered.get() >= sent;
  }

  List<Receipt> first() {
    return IntStream.range(0, KEPT).mapToObj(first::get).takeWhile(Objects::nonNull).toList();
  }

  List<PartitionTotal> partitions() {
    return partitions.entrySet().stream()
        .map(
            e ->
                new PartitionTotal(
                    e.getKey().topic(),
                    e.getKey().partition(),
                    e.getValue().orders,
                    e.getValue().firstOffset,
                    e.getValue().lastOffset))
        .toList();
  }
}
