package dev.orderproducer.check;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.ClusterTimeoutException;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.run.Background;
import dev.orderproducer.run.Causes;
import dev.orderproducer.run.FailureException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.jspecify.annotations.Nullable;

/**
 * The last committed records of some topics' largest partitions, read with one consumer. It stays
 * below the stable offsets, and so waits for no open transaction.
 */
final class TopicTails {
  private static final int PARTITIONS = 8;
  private static final int RECORDS = 50;

  /** How many offsets it goes back for a value where there are only tombstones. */
  private static final int PAST_TOMBSTONES = 2000;

  /** What is kept of a record. A part that is null has no entry in {@code framed}. */
  @SuppressWarnings("ArrayRecordComponent")
  record Seen(
      int partition, long timestamp, byte @Nullable [] key, Map<WireFormat.Part, Boolean> framed) {}

  /** Each partition's, oldest first. */
  final Map<TopicPartition, List<Seen>> records = new HashMap<>();

  final Set<String> denied = new TreeSet<>();

  TopicTails(Cluster cluster, List<Topic> topics) {
    List<TopicPartition> all =
        topics.stream().flatMap(topic -> topic.partitions().stream()).toList();
    Map<TopicPartition, Long> stable = cluster.topics().stableOffsets(all);
    Map<TopicPartition, Long> starts = cluster.topics().startOffsets(all);
    ToLongFunction<TopicPartition> size =
        partition -> requireNonNull(stable.get(partition)) - requireNonNull(starts.get(partition));
    Map<TopicPartition, Long> ends = new HashMap<>();
    for (Topic topic : topics) {
      topic.partitions().stream()
          .filter(partition -> size.applyAsLong(partition) > 0)
          .sorted(Comparator.comparingLong(size).reversed())
          .limit(PARTITIONS)
          .forEach(partition -> ends.put(partition, stable.get(partition)));
    }
    if (ends.isEmpty()) {
      return;
    }
    Topic largest =
        Collections.max(topics, Comparator.comparingLong(topic -> topic.maxBatchBytes().orElse(0)));
    TopicReader reader = new TopicReader(cluster, largest, ends, IsolationLevel.READ_COMMITTED);
    try {
      // Markers, aborted records and compaction leave gaps, so it goes back in growing steps.
      for (long step = RECORDS + RECORDS / 2 + 1; !ends.isEmpty(); step *= 3) {
        Map<TopicPartition, Long> from = new HashMap<>(ends);
        for (Map.Entry<TopicPartition, Long> end : from.entrySet()) {
          end.setValue(Math.max(requireNonNull(starts.get(end.getKey())), end.getValue() - step));
        }
        readBetween(reader, from, ends, cluster.timeout());
        ends.replaceAll((partition, end) -> requireNonNull(from.get(partition)));
        boolean farEnough = step > PAST_TOMBSTONES;
        ends.entrySet()
            .removeIf(
                end ->
                    end.getValue().equals(starts.get(end.getKey()))
                        || isEnough(end.getKey(), farEnough));
      }
    } finally {
      // The run is waiting.
      var unused = Background.run(reader::close);
    }
  }

  private boolean isEnough(TopicPartition partition, boolean evenWithoutValue) {
    List<Seen> seen = records.getOrDefault(partition, List.of());
    return seen.size() >= RECORDS
        && (evenWithoutValue
            || seen.stream()
                .anyMatch(record -> record.framed().containsKey(WireFormat.Part.VALUE)));
  }

  private void readBetween(
      TopicReader reader,
      Map<TopicPartition, Long> from,
      Map<TopicPartition, Long> ends,
      Duration timeout) {
    Map<TopicPartition, Deque<Seen>> found = new HashMap<>();
    reader.seek(from);
    try {
      if (!reader.readTo(ends, record -> keep(record, found), timeout)) {
        throw new ClusterTimeoutException(
            "the newest records of " + ends.keySet().iterator().next().topic(), timeout);
      }
      found.forEach(
          (partition, older) ->
              records.computeIfAbsent(partition, unused -> new ArrayList<>()).addAll(0, older));
    } catch (FailureException e) {
      denied.addAll(
          Causes.find(e, TopicAuthorizationException.class)
              .orElseThrow(() -> e)
              .unauthorizedTopics());
      if (!ends.keySet().removeIf(partition -> denied.contains(partition.topic()))) {
        throw e;
      }
      readBetween(reader, from, ends, timeout);
    }
  }

  private static void keep(
      ConsumerRecord<byte[], byte[]> record, Map<TopicPartition, Deque<Seen>> found) {
    Order order = TopicReader.toOrder(record);
    Map<WireFormat.Part, Boolean> framed = new EnumMap<>(WireFormat.Part.class);
    Stream.of(WireFormat.Part.values())
        .filter(part -> part.of(order) != null)
        .forEach(part -> framed.put(part, WireFormat.namesSchema(order, part)));
    Deque<Seen> tail =
        found.computeIfAbsent(
            new TopicPartition(record.topic(), record.partition()), unused -> new ArrayDeque<>());
    tail.add(new Seen(record.partition(), record.timestamp(), record.key(), framed));
    if (tail.size() > RECORDS) {
      Seen oldest = tail.remove();
      if (oldest.framed().containsKey(WireFormat.Part.VALUE)
          && tail.stream().noneMatch(seen -> seen.framed().containsKey(WireFormat.Part.VALUE))) {
        tail.remove();
        tail.addFirst(oldest);
      }
    }
  }
}
