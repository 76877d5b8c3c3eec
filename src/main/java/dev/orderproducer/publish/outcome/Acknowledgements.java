package dev.orderproducer.publish.outcome;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.problem.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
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

  private final ReceiptLog log;
  private final Map<String, Long> ownTimestampsUpTo;
  private final Deque<Awaited> awaited = new ArrayDeque<>();
  private final List<Receipt> first = new ArrayList<>();
  private final Map<TopicPartition, Counter> partitions = new HashMap<>();
  private final AtomicReference<@Nullable Exception> firstError = new AtomicReference<>();
  private final AtomicLong answered = new AtomicLong();

  private long sent;
  private long kept;
  private long keyBytes;
  private @Nullable RecordMetadata last;
  private long lastTimestamp;
  private Counter counter = new Counter();

  private static final class Counter {
    long orders;
    long firstOffset;
    long lastOffset;
  }

  /** Counts an order. Its timestamp is null if that was left to the client. */
  private class Answer implements Callback {
    final @Nullable Long timestamp;

    Answer(@Nullable Long timestamp) {
      this.timestamp = timestamp;
    }

    @Override
    public void onCompletion(RecordMetadata metadata, @Nullable Exception error) {
      count(metadata, timestamp(metadata), error);
    }

    long timestamp(RecordMetadata metadata) {
      return timestamp != null ? timestamp : metadata.timestamp();
    }
  }

  /** An order that is to get a receipt of its own. */
  private final class Awaited extends Answer {
    private final Place place;
    private final byte @Nullable [] key;
    private final byte @Nullable [] inputKey;
    private final boolean amongFirst;
    private volatile @Nullable Receipt receipt;

    Awaited(EncodedOrder order, @Nullable Long timestamp, boolean amongFirst) {
      super(timestamp);
      this.place = order.place();
      this.key = order.record().key();
      this.inputKey = order.original().key();
      this.amongFirst = amongFirst;
    }

    @Override
    public void onCompletion(RecordMetadata metadata, @Nullable Exception error) {
      if (error == null) {
        receipt = receipt(place, key, inputKey, metadata, timestamp(metadata));
      }
      super.onCompletion(metadata, error);
    }
  }

  /**
   * For a batch that was sent twice, Kafka answers with its largest timestamp, not the record's.
   */
  private Receipt receipt(
      Place place,
      byte @Nullable [] key,
      byte @Nullable [] inputKey,
      RecordMetadata metadata,
      long sent) {
    boolean own =
        metadata.timestamp() <= ownTimestampsUpTo.getOrDefault(metadata.topic(), Long.MIN_VALUE);
    return new Receipt(
        place,
        key,
        inputKey,
        metadata.topic(),
        metadata.partition(),
        metadata.offset(),
        own ? sent : metadata.timestamp());
  }

  public Acknowledgements(ReceiptLog log, Map<String, Long> ownTimestampsUpTo) {
    this.log = log;
    this.ownTimestampsUpTo = ownTimestampsUpTo;
  }

  /** The next transaction gets only what is left of the run's room for single receipts. */
  public Acknowledgements next() {
    Acknowledgements next = new Acknowledgements(log, ownTimestampsUpTo);
    next.kept = kept;
    next.keyBytes = keyBytes;
    return next;
  }

  /** Whether the next order may get a receipt of its own, for which its timestamp must be known. */
  public boolean mayGiveReceipt() {
    return kept < KEPT || log.wantsAll();
  }

  /** The callback for the next order. */
  public Callback forOrder(EncodedOrder order, @Nullable Long timestamp) {
    byte[] key = order.record().key();
    sent++;
    keyBytes += key == null ? 0 : key.length;
    boolean amongFirst = kept++ < KEPT && keyBytes <= KEPT_KEY_BYTES;
    if (!amongFirst && !log.wantsAll()) {
      return new Answer(timestamp);
    }
    collectReceipts();
    Awaited next = new Awaited(order, timestamp, amongFirst);
    awaited.add(next);
    return next;
  }

  /** Hands on the receipts that have come, in the input's sequence. */
  public void collectReceipts() {
    for (Receipt receipt; !awaited.isEmpty() && (receipt = awaited.element().receipt) != null; ) {
      if (awaited.remove().amongFirst) {
        first.add(receipt);
      }
      log.add(receipt);
    }
  }

  /** How many orders take heap while they wait for an answer, their own or an earlier one's. */
  public long backlog() {
    return Math.max(sent - answered.getAcquire(), log.wantsAll() ? awaited.size() : 0);
  }

  void committed() {
    log.committed();
  }

  /** The callback for a checkpoint, which must be answered too but is no order. */
  public Callback forCheckpoint() {
    sent++;
    return (metadata, error) -> answer(metadata, metadata.timestamp(), error);
  }

  private void count(RecordMetadata metadata, long timestamp, @Nullable Exception error) {
    if (error == null) {
      // A batch's answers come together, so most are for the same partition as the last.
      if (last == null
          || last.partition() != metadata.partition()
          || !last.topic().equals(metadata.topic())) {
        counter =
            partitions.computeIfAbsent(
                new TopicPartition(metadata.topic(), metadata.partition()), p -> new Counter());
      }
      if (counter.orders++ == 0) {
        counter.firstOffset = metadata.offset();
      }
      counter.lastOffset = metadata.offset();
    }
    answer(metadata, timestamp, error);
  }

  private void answer(RecordMetadata metadata, long timestamp, @Nullable Exception error) {
    if (error == null) {
      last = metadata;
      lastTimestamp = timestamp;
      // Only the network thread brings good answers.
      answered.setRelease(answered.getPlain() + 1);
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
  public Receipt last() {
    return receipt(new Place("", 0), null, null, requireNonNull(last), lastTimestamp);
  }

  /** Ask this before the checkpoint is sent, which would count as an order. */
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
    return first;
  }

  public List<PartitionTotal> partitions() {
    List<PartitionTotal> totals = new ArrayList<>();
    partitions.forEach(
        (name, sum) ->
            totals.add(new PartitionTotal(name, sum.orders, sum.firstOffset, sum.lastOffset)));
    return totals;
  }
}
