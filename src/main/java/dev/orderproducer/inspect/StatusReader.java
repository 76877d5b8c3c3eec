package dev.orderproducer.inspect;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topics;
import dev.orderproducer.kafka.TransactionAdmin;
import dev.orderproducer.store.LoadTopic;
import dev.orderproducer.store.StoredLoad;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Gathers a {@link Status}. It only asks: it changes nothing and fences nobody. */
public final class StatusReader {
  private final Cluster cluster;

  public StatusReader(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Without a topic, this reads the load's own topics, and without a load the usual one. */
  public Status read(
      @Nullable String topic,
      String usualTopic,
      @Nullable String group,
      @Nullable LoadTopic loadTopic) {
    Topics topics = cluster.topics();
    List<TopicPartition> watched = new ArrayList<>();
    StoredLoad snapshot = null;
    if (loadTopic != null) {
      snapshot = loadTopic.peekAsOnlooker();
      if (snapshot.mayBeStale()) {
        watched.add(loadTopic.partition());
      }
    }
    List<TopicPartition> shown = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    if (topic != null) {
      shown.addAll(topics.require(topic, "Describe").partitions());
    } else {
      Set<String> names =
          snapshot == null ? Set.of() : snapshot.ledger().settings().topicIds().keySet();
      for (String name : names.isEmpty() ? Set.of(usualTopic) : names) {
        topics
            .find(name, "Describe")
            .ifPresentOrElse(found -> shown.addAll(found.partitions()), () -> missing.add(name));
      }
    }
    watched.addAll(shown);
    // In this sequence, so that no offset is seen to be ahead of the high watermark.
    Map<TopicPartition, Long> grouped =
        group == null ? Map.of() : new Group(cluster, group).offsets();
    Map<TopicPartition, Long> starts = topics.startOffsets(shown);
    Map<TopicPartition, Long> stable = topics.stableOffsets(shown);
    Map<TopicPartition, Long> ends = topics.highWatermarks(watched);
    List<Status.Partition> partitions =
        shown.stream()
            .map(
                p ->
                    new Status.Partition(
                        p,
                        requireNonNull(starts.get(p)),
                        requireNonNull(stable.get(p)),
                        requireNonNull(ends.get(p)),
                        grouped.get(p)))
            .toList();
    return new Status(
        partitions,
        missing,
        new TransactionAdmin(cluster).openBefore(ends, Optional.empty()),
        snapshot);
  }
}
