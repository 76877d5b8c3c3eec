package dev.orderproducer.store;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.kafka.Brokers;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.OpenTransaction;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.wording.Count;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.PolicyViolationException;

/**
 * A topic in which loads keep what they have done. It is compacted, so that it forgets nothing, and
 * only its partition 0 is used.
 *
 * @param role what messages call it
 * @param content what it holds, for messages
 */
public record BookkeepingTopic(String name, String role, String content) {
  private static final long USUAL_REPLICAS = 3;

  /** Only closed segments are compacted, so small ones keep the read short. */
  private static final String SEGMENT_BYTES = "4194304";

  /** A broker aborts a timed-out transaction up to this much late. */
  public static final Duration ABORT_DELAY = Duration.ofSeconds(10);

  /** Kafka's default, which is assumed for a transaction that the cluster will not describe. */
  private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(60);

  public static BookkeepingTopic forCheckpoints(Load load) {
    return new BookkeepingTopic(load.topic(), "load topic", "the checkpoints of loads");
  }

  public static BookkeepingTopic forKeys(Load load) {
    return new BookkeepingTopic(load.keyTopic(), "key topic", "the keys that feeds have sent");
  }

  public TopicPartition partition() {
    return new TopicPartition(name, 0);
  }

  public String describe() {
    return "topic " + name + ", compacted, for " + content;
  }

  /** Refuses a topic that is not compacted, because retention would delete its records. */
  public Optional<Topic> findCompacted(Cluster cluster) {
    Optional<Topic> found = cluster.topics().find(name, "Read and Write");
    found.ifPresent(topic -> requireCompacted(cluster, topic));
    return found;
  }

  private void requireCompacted(Cluster cluster, Topic topic) {
    Optional<String> policy = topic.cleanupPolicy();
    if (policy.isEmpty()) {
      cluster
          .notes()
          .note(
              "Taking on trust that "
                  + name
                  + " is compacted. Grant DescribeConfigs on it to have that checked.");
    } else if (!policy.get().equals("compact")) {
      throw new RefusalException(
          "The %s %s has cleanup.policy=%s and would forget %s. Set it to compact. Name another topic with --load-topic only if this load has never run, or its orders would be sent twice."
              .formatted(role, name, policy.get(), content));
    }
  }

  /** Refuses a load topic that the checkpoint may outgrow, which would stop the load half way. */
  public static void requireRoomForCheckpoint(Topic own, long rejects, Collection<Topic> topics) {
    requireRoom(own, RecordFormat.roomFor(rejects, topics));
  }

  public static void requireRoom(Topic own, long bytes) {
    if (bytes > own.limits().maxBatchBytes()) {
      throw new RefusalException(
          String.format(
              Locale.ROOT,
              "The load's own record needs room for %,d bytes, and topic %s allows %,d. Raise its"
                  + " max.message.bytes and segment.bytes to 1048576 or more, and run again.",
              bytes,
              own.name(),
              own.limits().maxBatchBytes()));
    }
  }

  /**
   * Refuses a topic that cannot be created. The trial's answer need not show the policy that was
   * asked for, so it is not checked.
   */
  public Topic preview(Cluster cluster) {
    return create(cluster, cluster.topics()::preview);
  }

  public void create(Cluster cluster) {
    Runnable tell = () -> cluster.notes().note("Created " + describe() + ".");
    requireCompacted(cluster, create(cluster, wanted -> cluster.topics().create(wanted, tell)));
  }

  private Topic create(Cluster cluster, Function<NewTopic, Topic> creator) {
    Brokers brokers = new Brokers(cluster);
    Optional<Long> usualReplicas = brokers.transactionLogReplicas();
    return create(
        name,
        brokers.replicasOfNewTopics().orElse(1L),
        usualReplicas.orElse(1L),
        wanted -> {
          Topic topic = creator.apply(wanted);
          if (usualReplicas.isEmpty()
              && wanted.replicationFactor() > 0
              && wanted.replicationFactor() < USUAL_REPLICAS) {
            cluster
                .notes()
                .note(
                    "The %s gets %s, because the cluster refused more. If one of its brokers is down at the moment, add a replica when that broker is back."
                        .formatted(role, Count.of(wanted.replicationFactor(), "replica")));
          }
          return topic;
        });
  }

  /**
   * Asks for the best settings first. Counting brokers instead would miss one that is restarting,
   * and leave the topic a replica short for good.
   */
  static Topic create(
      String name,
      long replicasOfNewTopics,
      long replicasOfTransactionLog,
      Function<NewTopic, Topic> creator) {
    long replicas = Math.max(USUAL_REPLICAS, replicasOfNewTopics);
    long fewest =
        replicas > USUAL_REPLICAS ? replicas : Math.min(replicas, replicasOfTransactionLog);
    while (true) {
      try {
        return createWith(name, Optional.of((short) replicas), creator);
      } catch (InvalidReplicationFactorException e) {
        if (--replicas < Math.max(1, fewest)) {
          throw e;
        }
      } catch (PolicyViolationException e) {
        // A cluster that keeps its settings secret may still insist on them.
        return createWith(name, Optional.empty(), creator);
      }
    }
  }

  private static Topic createWith(
      String name, Optional<Short> replicas, Function<NewTopic, Topic> creator) {
    Function<Map<String, String>, Topic> withConfig =
        config -> creator.apply(new NewTopic(name, Optional.of(1), replicas).configs(config));
    try {
      return withConfig.apply(Map.of("cleanup.policy", "compact", "segment.bytes", SEGMENT_BYTES));
    } catch (InvalidReplicationFactorException e) {
      throw e;
    } catch (ApiException e) {
      // Hosted clusters refuse small segments, each with an error of its own.
      return withConfig.apply(Map.of("cleanup.policy", "compact"));
    }
  }

  /** Reads every committed record, and waits for the open transactions that are in the way. */
  void readToEnd(Cluster cluster, Topic topic, TopicReader.Sink sink) {
    try (TopicReader reader = reader(cluster, topic)) {
      reader.readAll(
          cluster.topics().highWatermarks(List.of(partition())),
          sink,
          open -> patience(open, cluster));
    }
  }

  /** Reads up to the first open transaction. Returns false if there is one. */
  boolean readWithoutWaiting(Cluster cluster, Topic topic, TopicReader.Sink sink) {
    try (TopicReader reader = reader(cluster, topic)) {
      return reader.readWhatIsFree(sink);
    }
  }

  private TopicReader reader(Cluster cluster, Topic topic) {
    return new TopicReader(
        cluster,
        topic,
        cluster.topics().startOffsets(List.of(partition())),
        IsolationLevel.READ_COMMITTED);
  }

  private static Duration patience(List<OpenTransaction> open, Cluster cluster) {
    return open.stream()
        .map(
            transaction ->
                requireNonNullElse(transaction.timeout(), USUAL_TIMEOUT).plus(ABORT_DELAY))
        .max(Comparator.naturalOrder())
        .orElse(cluster.timeout());
  }
}
