package dev.orderproducer.kafka;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import dev.orderproducer.settings.Fetching;
import dev.orderproducer.wording.Durations;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a topic between offsets that the caller names. A read_committed consumer's own idea of the
 * end stops at the first open transaction, and just after a commit it is often still before that
 * commit.
 */
public final class TopicReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration REFRESH = Duration.ofSeconds(2);

  /** Long enough for the markers of a commit that has just returned. */
  private static final Duration MARKER_DELAY = Duration.ofMillis(500);

  @FunctionalInterface
  public interface Sink {
    void record(ConsumerRecord<byte[], byte[]> record);

    /**
     * Called whenever the reader has moved on, with the offsets that it will read next where it
     * has.
     */
    default void reached(Map<TopicPartition, Long> next) {}

    /** Ends a read early. */
    default boolean hasEnough() {
      return false;
    }

    /** Offsets that were deleted before they were read. If this returns, the read goes on. */
    default void lost(OffsetRange offsets) {
      throw new FailureException("Kafka deleted " + offsets + " during the read; run again.");
    }
  }

  private final Cluster cluster;
  private final String topic;
  private final Acl reading;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final IncomingBytes incoming;
  private final Map<TopicPartition, Long> positions = new HashMap<>();

  /** Reads the partitions that have a start. */
  public TopicReader(
      Cluster cluster, Topic topic, Map<TopicPartition, Long> starts, IsolationLevel isolation) {
    this(cluster, topic, starts, isolation, null, Fetching.MODEST);
  }

  /** With a group, it may {@link #commit} that group's offsets. It never joins the group. */
  public TopicReader(
      Cluster cluster,
      Topic topic,
      Map<TopicPartition, Long> starts,
      IsolationLevel isolation,
      @Nullable String group,
      Fetching fetching) {
    this.cluster = cluster;
    this.topic = topic.name();
    this.reading = Acl.topic("Read", topic.name());
    Map<String, Object> settings =
        cluster.settings().consumer(isolation, group, topic.maxBatchBytes(), fetching);
    this.consumer = cluster.settings().build(() -> new KafkaConsumer<>(settings));
    this.incoming = new IncomingBytes(consumer.metrics());
    consumer.assign(starts.keySet());
    seek(starts);
  }

  public void seek(Map<TopicPartition, Long> offsets) {
    offsets.forEach(consumer::seek);
    positions.putAll(offsets);
  }

  public long bytesReceived() {
    return incoming.total();
  }

  /** The offsets that are read next. */
  public Map<TopicPartition, Long> positions() {
    return Collections.unmodifiableMap(positions);
  }

  /**
   * Reads up to these offsets, or throws.
   *
   * @param patience how long the read may stand still, given the transactions that are in its way
   */
  public void readAll(
      Map<TopicPartition, Long> ends,
      Sink sink,
      Function<List<OpenTransaction>, Duration> patience) {
    Duration silent = Collections.min(List.of(Background.SILENCE, cluster.timeout()));
    if (readTo(ends, sink, silent.dividedBy(4))) {
      return;
    }
    TransactionAdmin transactions = new TransactionAdmin(cluster);
    Optional<Set<TransactionalWriter>> earlier = transactions.writers(ends.keySet());
    if (readTo(ends, sink, silent.multipliedBy(3).dividedBy(4))) {
      return;
    }
    List<OpenTransaction> open = transactions.openBefore(ends, earlier);
    earlier = transactions.writers(ends.keySet());
    Duration wait = patience.apply(open);
    cluster
        .notes()
        .waiting(
            "Waiting up to %s for %s..."
                .formatted(
                    Durations.format(wait),
                    open.isEmpty() ? "the records of " + topic : OpenTransaction.describe(open)));
    if (readTo(ends, sink, Collections.max(List.of(wait.minus(silent), silent.dividedBy(2))))) {
      return;
    }
    open = transactions.openBefore(ends, earlier);
    throw open.isEmpty()
        ? new ClusterTimeoutException("the records of " + topic, wait)
        : new FailureException(
            "Reading " + topic + " is held back by " + OpenTransaction.describe(open) + ".");
  }

  /** Reads what no open transaction holds back, and says whether that was everything. */
  public boolean readWhatIsFree(Sink sink) {
    Map<TopicPartition, Long> ends = cluster.topics().highWatermarks(consumer.assignment());
    Duration timeout = cluster.timeout();
    if (!readTo(cluster.topics().stableOffsets(ends.keySet()), sink, timeout)) {
      throw new ClusterTimeoutException("the records of " + topic, timeout);
    }
    return readTo(ends, sink, MARKER_DELAY);
  }

  /**
   * Reads until a stop. Looking the topic up again finds new partitions, and a cluster that is
   * gone.
   */
  public void follow(Sink sink) {
    consumer.resume(consumer.paused());
    while (true) {
      Deadline refresh = Deadline.after(REFRESH);
      while (!refresh.passed()) {
        poll(Map.of(), sink, POLL);
      }
      include(
          cluster
              .topics()
              .find(topic, "Read")
              .orElseThrow(() -> new FailureException("Topic " + topic + " was deleted."))
              .partitions());
    }
  }

  /** Reads these partitions from now on, and those that are new from their first offset. */
  public void include(List<TopicPartition> partitions) {
    Set<TopicPartition> known = consumer.assignment();
    consumer.assign(partitions);
    partitions.stream()
        .filter(partition -> !known.contains(partition))
        .forEach(partition -> seek(Map.of(partition, 0L)));
  }

  public static Order toOrder(ConsumerRecord<byte[], byte[]> record) {
    var all = record.headers().toArray();
    List<Header> headers =
        all.length == 0
            ? List.of()
            : Stream.of(all).map(header -> new Header(header.key(), header.value())).toList();
    return new Order(
        record.topic(),
        record.key(),
        record.value(),
        headers,
        record.partition(),
        record.timestamp());
  }

  /** Stores offsets for the group. */
  public void commit(Map<TopicPartition, Long> next) {
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    next.forEach((partition, offset) -> offsets.put(partition, new OffsetAndMetadata(offset)));
    consumer.commitSync(offsets, cluster.timeout());
  }

  /** Returns false if nothing arrived for as long as its patience, and true once it is done. */
  public boolean readTo(Map<TopicPartition, Long> ends, Sink sink, Duration patience) {
    if (!fetchOnlyUnfinished(ends)) {
      return true;
    }
    Deadline deadline = Deadline.after(patience);
    incoming.startWait();
    while (!sink.hasEnough()) {
      if (deadline.passed()) {
        return false;
      }
      if (poll(ends, sink, POLL)) {
        if (!fetchOnlyUnfinished(ends)) {
          break;
        }
        deadline = Deadline.after(patience);
        incoming.startWait();
      } else if (incoming.replyHasGrown()) {
        deadline = Deadline.after(patience);
      }
    }
    return true;
  }

  /** Pauses every partition that has reached its end, and says whether any other is left. */
  private boolean fetchOnlyUnfinished(Map<TopicPartition, Long> ends) {
    List<TopicPartition> unfinished =
        ends.entrySet().stream()
            .filter(end -> positions.getOrDefault(end.getKey(), -1L) < end.getValue())
            .map(Map.Entry::getKey)
            .toList();
    consumer.pause(consumer.assignment());
    consumer.resume(unfinished);
    return !unfinished.isEmpty();
  }

  /** Says whether the reader moved on. An empty poll may have passed markers or aborted records. */
  private boolean poll(Map<TopicPartition, Long> ends, Sink sink, Duration wait) {
    cluster.stop().check();
    try {
      deliver(reading.neededFor(() -> consumer.poll(wait)), ends, sink);
    } catch (OffsetOutOfRangeException e) {
      passLostOffsets(e.offsetOutOfRangePartitions(), ends, sink);
    }
    Map<TopicPartition, Long> moved =
        reading.neededFor(
            () -> newPositions(ends.isEmpty() ? consumer.assignment() : ends.keySet()));
    if (moved.isEmpty()) {
      return false;
    }
    positions.putAll(moved);
    sink.reached(moved);
    return true;
  }

  private void deliver(
      ConsumerRecords<byte[], byte[]> polled, Map<TopicPartition, Long> ends, Sink sink) {
    for (TopicPartition partition : polled.partitions()) {
      long end = ends.getOrDefault(partition, Long.MAX_VALUE);
      for (ConsumerRecord<byte[], byte[]> record : polled.records(partition)) {
        if (record.offset() >= end) {
          consumer.seek(partition, record.offset());
          consumer.pause(List.of(partition));
          break;
        }
        sink.record(record);
      }
    }
  }

  private void passLostOffsets(
      Map<TopicPartition, Long> wanted, Map<TopicPartition, Long> ends, Sink sink) {
    cluster
        .topics()
        .startOffsets(wanted.keySet())
        .forEach(
            (partition, start) -> {
              long first = requireNonNull(wanted.get(partition));
              long end = ends.getOrDefault(partition, Long.MAX_VALUE);
              if (first >= start) {
                throw new FailureException(
                    "The log of "
                        + partition
                        + " no longer reaches offset "
                        + first
                        + "; it was truncated, or the topic was re-created.");
              }
              if (first < end) {
                sink.lost(new OffsetRange(partition, first, Math.min(start, end) - 1));
              }
              // What was lost past the end is for the read that gets there to name.
              consumer.seek(partition, Math.max(first, Math.min(start, end)));
              if (start >= end) {
                consumer.pause(List.of(partition));
              }
            });
  }

  private Map<TopicPartition, Long> newPositions(Set<TopicPartition> partitions) {
    Map<TopicPartition, Long> moved = new HashMap<>();
    for (TopicPartition partition : partitions) {
      try {
        Long position = consumer.position(partition, Duration.ZERO);
        if (!position.equals(positions.get(partition))) {
          moved.put(partition, position);
        }
      } catch (TimeoutException ignored) {
        // Still being checked against a new leader.
      }
    }
    return moved;
  }

  @Override
  public void close() {
    Background.close(() -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
  }
}
