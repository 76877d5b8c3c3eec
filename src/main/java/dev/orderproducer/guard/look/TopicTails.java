package dev.orderproducer.guard.look;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.ClusterTimeoutException;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Causes;
import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.settings.Fetching;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;

/**
 * Reads the newest committed records of some topics' largest partitions, with one consumer. It
 * stays below the stable offsets, and so waits for no open transaction.
 */
final class TopicTails {
  private static final int MAX_PARTITIONS = 8;

  /** A first read of this many offsets, in one partition, shows how large a topic's records are. */
  private static final int SAMPLE_OFFSETS = 4;

  /**
   * If records are large, only as many are read as fit this size, but always enough to tell a
   * partitioner.
   */
  private static final int BYTES_PER_TOPIC = 128 * 1024;

  private static final int MIN_RECORDS_PER_TOPIC = 18;

  /** Records that are still arriving after this long show a slow link, or a quota. */
  private static final Duration SLOW = Duration.ofSeconds(5);

  private static final int MIN_BYTES_ON_A_SLOW_LINK = 64 * 1024;

  private final Cluster cluster;

  /** The tails of each topic, with its largest partition first. */
  private final Map<String, List<Tail>> byTopic = new LinkedHashMap<>();

  private final Set<String> denied = new TreeSet<>();
  private final Deadline slow = Deadline.after(SLOW);
  private boolean cutShort;

  private TopicTails(Cluster cluster) {
    this.cluster = cluster;
  }

  static TopicTails read(Cluster cluster, List<Topic> topics) {
    TopicTails tails = new TopicTails(cluster);
    tails.choosePartitions(topics);
    if (!tails.byTopic.isEmpty()) {
      TopicReader reader = tails.openReader(topics);
      try {
        tails.readBackwards(reader);
      } finally {
        // The run is waiting.
        var unused = Background.run(reader::close);
      }
    }
    return tails;
  }

  List<SeenRecord> recordsOf(String topic) {
    return byTopic.getOrDefault(topic, List.of()).stream().flatMap(Tail::records).toList();
  }

  /** The topics that we may not read. */
  Set<String> denied() {
    return denied;
  }

  /** Whether fewer records were read than wanted, because they came slowly. */
  boolean wasCutShort() {
    return cutShort;
  }

  private void choosePartitions(List<Topic> topics) {
    List<TopicPartition> all =
        topics.stream().flatMap(topic -> topic.partitions().stream()).toList();
    Map<TopicPartition, Long> stable = cluster.topics().stableOffsets(all);
    Map<TopicPartition, Long> starts = cluster.topics().startOffsets(all);
    for (Topic topic : topics) {
      topic.partitions().stream()
          .map(p -> new Tail(p, requireNonNull(starts.get(p)), requireNonNull(stable.get(p))))
          .filter(tail -> tail.offsets() > 0)
          .sorted(Comparator.comparingLong(Tail::offsets).reversed())
          .limit(MAX_PARTITIONS)
          .forEach(
              tail -> byTopic.computeIfAbsent(topic.name(), name -> new ArrayList<>()).add(tail));
    }
  }

  private TopicReader openReader(List<Topic> topics) {
    return new TopicReader(
        cluster,
        Collections.max(topics, Comparator.comparingLong(topic -> topic.maxBatchBytes().orElse(0))),
        byTopic.values().stream()
            .flatMap(List::stream)
            .collect(toMap(tail -> tail.partition, Tail::readFrom)),
        IsolationLevel.READ_COMMITTED,
        null,
        Fetching.GLANCE);
  }

  private void readBackwards(TopicReader reader) {
    readStep(
        reader,
        byTopic.values().stream().map(tails -> tails.get(0)).toList(),
        tail -> SAMPLE_OFFSETS);
    Map<Tail, Long> wanted = new HashMap<>();
    byTopic
        .values()
        .forEach(tails -> tails.forEach(tail -> wanted.put(tail, recordsWantedOfEach(tails))));
    // Markers, aborted records and compaction leave gaps, so each step goes further back.
    for (long factor = 1; !cutShort; factor *= 3) {
      wanted
          .entrySet()
          .removeIf(tail -> tail.getKey().isDone(tail.getValue()) || isDenied(tail.getKey()));
      if (wanted.isEmpty()) {
        return;
      }
      long growth = factor;
      readStep(
          reader, wanted.keySet(), tail -> growth * (requireNonNull(wanted.get(tail)) * 3 / 2 + 1));
    }
  }

  private static long recordsWantedOfEach(List<Tail> tails) {
    long ofTopic =
        Math.max(
            MIN_RECORDS_PER_TOPIC, BYTES_PER_TOPIC / Math.max(1, tails.get(0).meanRecordBytes()));
    return Math.min(Tail.MAX_RECORDS, (ofTopic + tails.size() - 1) / tails.size());
  }

  private boolean isDenied(Tail tail) {
    return denied.contains(tail.partition.topic());
  }

  private void readStep(TopicReader reader, Collection<Tail> tails, ToLongFunction<Tail> offsets) {
    Map<TopicPartition, Tail> byPartition = new HashMap<>();
    Map<TopicPartition, Long> ends = new HashMap<>();
    for (Tail tail : tails) {
      byPartition.put(tail.partition, tail);
      ends.put(tail.partition, tail.readFrom());
      tail.goBack(offsets.applyAsLong(tail));
    }
    TopicReader.Sink sink =
        new TopicReader.Sink() {
          @Override
          public void record(ConsumerRecord<byte[], byte[]> record) {
            requireNonNull(byPartition.get(new TopicPartition(record.topic(), record.partition())))
                .add(record);
          }

          @Override
          public boolean hasEnough() {
            cutShort =
                slow.passed()
                    && reader.bytesReceived() > MIN_BYTES_ON_A_SLOW_LINK
                    && eachTopicHasShownAValue();
            return cutShort;
          }
        };
    while (!ends.isEmpty()) {
      tails.forEach(tail -> reader.seek(Map.of(tail.partition, tail.readFrom())));
      try {
        if (reader.readTo(ends, sink, cluster.timeout())) {
          return;
        }
        throw new ClusterTimeoutException(
            "the newest records of " + ends.keySet().iterator().next().topic(), cluster.timeout());
      } catch (FailureException e) {
        denied.addAll(
            Causes.find(e, TopicAuthorizationException.class)
                .orElseThrow(() -> e)
                .unauthorizedTopics());
        if (!ends.keySet().removeIf(partition -> denied.contains(partition.topic()))) {
          throw e;
        }
      }
    }
  }

  private boolean eachTopicHasShownAValue() {
    return byTopic.values().stream()
        .allMatch(tails -> tails.stream().anyMatch(tail -> tail.hasValue() || isDenied(tail)));
  }
}
