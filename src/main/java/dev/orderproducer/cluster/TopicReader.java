package dev.orderproducer.cluster;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a topic up to its high watermark. A read_committed consumer's own idea of the end stops at
 * the first open transaction, and just after a commit it is often still before that commit.
 */
public final class TopicReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration REFRESH = Duration.ofSeconds(2);

  /** Long enough for the markers of a commit that has just returned. */
  private static final Duration MARKER_DELAY = Duration.ofMillis(500);

  /** Takes the records that are read. */
  @FunctionalInterface
  public interface Sink {
    void record(ConsumerRecord<byte[], byte[]> record);

    /** Called whenever the reader has moved on, with the offsets that it will read next. */
    default void reached(Map<TopicPartition, Long> next) {}
  }

  private final Cluster cluster;
  private final String topic;
  private final Acl reading;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private Map<TopicPartition, Long> positions = Map.of();

  /** Starts at the group's offsets, or else at the beginning. It joins no group. */
  public TopicReader(
      Cluster cluster,
      List<TopicPartition> partitions,
      IsolationLevel isolation,
      @Nullable String group) {
    this.cluster = cluster;
    this.topic = partitions.get(0).topic();
    this.reading = Acl.topic("Read", topic);
    this.consumer =
        cluster.build(() -> new KafkaConsumer<>(cluster.settings().consumer(isolation, group)));
    consumer.assign(partitions);
  }

  /**
   * Reads to the high watermark as of now, or throws.
   *
   * @param patience how long the read may stand still, given the transactions that are in its way
   */
  public void readAll(Sink sink, Function<List<OpenTransaction>, Duration> patience) {
    Map<TopicPartition, Long> ends = highWatermarks();
    Duration silent = Collections.min(List.of(Waiter.SILENCE, cluster.waiter().timeout()));
    if (readTo(ends, sink, silent)) {
      return;
    }
    List<OpenTransaction> open = new OpenTransactions(cluster).before(ends);
    Duration wait = patience.apply(open);
    cluster
        .waiter()
        .note(
            "Waiting up to %s for %s..."
                .formatted(
                    Durations.format(wait),
                    open.isEmpty() ? "the records of " + topic : describe(open)));
    if (readTo(ends, sink, Collections.max(List.of(wait.minus(silent), silent.dividedBy(2))))) {
      return;
    }
    open = new OpenTransactions(cluster).before(ends);
    throw open.isEmpty()
        ? new Stuck("the records of " + topic, wait)
        : new Failure("Reading " + topic + " is held back by " + describe(open) + ".");
  }

  /** Reads what no open transaction holds back, and says whether that was everything. */
  public boolean readWhatIsFree(Sink sink) {
    Map<TopicPartition, Long> ends = highWatermarks();
    Duration timeout = cluster.waiter().timeout();
    if (!readTo(new Topics(cluster).stableOffsets(ends.keySet()), sink, timeout)) {
      throw new Stuck("the records of " + topic, timeout);
    }
    return readTo(ends, sink, MARKER_DELAY);
  }

  /**
   * Reads until a stop. Looking the topic up again finds new partitions, and a cluster that is
   * gone.
   */
  public void follow(Sink sink) {
    while (true) {
      Deadline refresh = Deadline.after(REFRESH);
      while (!refresh.passed()) {
        poll(Map.of(), sink, POLL);
      }
      consumer.assign(
          new Topics(cluster)
              .find(topic, "Read")
              .orElseThrow(() -> new Failure("Topic " + topic + " was deleted."))
              .partitions());
    }
  }

  /** Stores offsets for the group. */
  public void commit(Map<TopicPartition, Long> next) {
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    next.forEach((partition, offset) -> offsets.put(partition, new OffsetAndMetadata(offset)));
    consumer.commitSync(offsets, cluster.waiter().timeout());
  }

  private Map<TopicPartition, Long> highWatermarks() {
    return new Topics(cluster).highWatermarks(consumer.assignment());
  }

  private boolean readTo(Map<TopicPartition, Long> ends, Sink sink, Duration patience) {
    consumer.resume(consumer.paused());
    Deadline deadline = Deadline.after(patience);
    while (!ends.entrySet().stream()
        .allMatch(end -> positions.getOrDefault(end.getKey(), -1L) >= end.getValue())) {
      if (deadline.passed()) {
        return false;
      }
      if (poll(ends, sink, POLL)) {
        deadline = Deadline.after(patience);
      }
    }
    // Steps over a commit marker that came with the last records, so that a group's lag is 0.
    poll(ends, sink, Duration.ZERO);
    return true;
  }

  /** Says whether the reader moved on. An empty poll may have passed markers or aborted records. */
  private boolean poll(Map<TopicPartition, Long> ends, Sink sink, Duration wait) {
    cluster.waiter().stop().check();
    ConsumerRecords<byte[], byte[]> polled = reading.neededFor(() -> consumer.poll(wait));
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
    Map<TopicPartition, Long> before = positions;
    positions = reading.neededFor(this::knownPositions);
    if (positions.equals(before)) {
      return false;
    }
    sink.reached(positions);
    return true;
  }

  private Map<TopicPartition, Long> knownPositions() {
    Map<TopicPartition, Long> known = new HashMap<>(positions);
    for (TopicPartition partition : consumer.assignment()) {
      try {
        known.put(partition, consumer.position(partition, Duration.ZERO));
      } catch (TimeoutException ignored) {
        // Still being looked up.
      }
    }
    return known;
  }

  private static String describe(List<OpenTransaction> open) {
    return open.stream().map(OpenTransaction::describe).collect(joining(" and "));
  }

  @Override
  public void close() {
    Waiter.close(() -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
  }
}
