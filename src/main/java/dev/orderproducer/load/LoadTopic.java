package dev.orderproducer.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.kafka.Brokers;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.OpenTransaction;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.run.FailureException;
import dev.orderproducer.run.RefusalException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.jspecify.annotations.Nullable;

/** The compacted topic that keeps the newest checkpoint of each load, in its partition 0. */
public final class LoadTopic implements Checkpoints {
  private static final short MAX_REPLICAS = 3;

  /** Only closed segments are compacted, so small ones keep the read short. */
  private static final String SEGMENT_BYTES = "4194304";

  /** A broker aborts a timed-out transaction up to this much late. */
  public static final Duration ABORT_DELAY = Duration.ofSeconds(10);

  /**
   * Assumed for a transaction that the cluster will not describe: Kafka's default, and our least.
   */
  private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(60);

  private final Cluster cluster;
  private final Load load;
  private boolean exists;

  public LoadTopic(Cluster cluster, Load load) {
    this.cluster = cluster;
    this.load = load;
  }

  @Override
  public Snapshot peek() {
    return find().map(this::snapshot).orElse(Snapshot.NONE);
  }

  /** The same for an onlooker, to whom it is no matter whether the topic is compacted. */
  public Snapshot look() {
    return cluster.topics().find(load.topic(), "Read").map(this::snapshot).orElse(Snapshot.NONE);
  }

  @Override
  public Snapshot read() {
    return find().map(this::readAll).orElse(Snapshot.NONE);
  }

  @Override
  public CheckpointWriter writer(
      Resumption from,
      Map<String, Topic> topics,
      SchemaHistory schemas,
      String partitioner,
      long rejected) {
    return new LoadProgress(load, from, topics, schemas, partitioner, rejected);
  }

  /** Refuses a topic that would forget checkpoints. */
  private Optional<Topic> find() {
    Optional<Topic> found = cluster.topics().find(load.topic(), "Read and Write");
    found.ifPresent(this::requireCompacted);
    exists = found.isPresent();
    return found;
  }

  private void requireCompacted(Topic topic) {
    Optional<String> policy = topic.cleanupPolicy();
    if (policy.isEmpty()) {
      cluster
          .notes()
          .note(
              "Taking on trust that "
                  + load.topic()
                  + " is compacted; DescribeConfigs on it would let us check.");
    } else if (!policy.get().equals("compact")) {
      throw new RefusalException(
          String.format(
              "The load topic %s has cleanup.policy=%s and would forget loads; set it to compact."
                  + " Only a load that has never run may name another with --load-topic.",
              load.topic(), policy.get()));
    }
  }

  @Override
  public Optional<String> missingTopic() {
    return exists ? Optional.empty() : Optional.of(create(cluster.topics()::preview).name());
  }

  @Override
  public void create() {
    if (exists) {
      return;
    }
    String note = "Created topic " + load.topic() + ", compacted, for the checkpoints of loads.";
    Topic topic =
        create(wanted -> cluster.topics().create(wanted, () -> cluster.notes().note(note)));
    // A broker that is behind may have denied a topic that was there all along.
    if (!readAll(topic).equals(Snapshot.NONE)) {
      throw new FailureException(
          "A checkpoint of load " + load.id() + " has turned up; run again.");
    }
  }

  private Topic create(Function<NewTopic, Topic> creator) {
    long fewest = Math.min(MAX_REPLICAS, new Brokers(cluster).transactionLogReplicas().orElse(1L));
    Topic topic = create(load.topic(), fewest, creator);
    requireCompacted(topic);
    return topic;
  }

  /**
   * Asks for the best settings first. Counting brokers instead would miss one that is restarting,
   * and leave the topic a replica short for good.
   */
  static Topic create(String name, long fewestReplicas, Function<NewTopic, Topic> creator) {
    short replicas = MAX_REPLICAS;
    Map<String, String> config =
        Map.of("cleanup.policy", "compact", "segment.bytes", SEGMENT_BYTES);
    while (true) {
      try {
        return creator.apply(new NewTopic(name, 1, replicas).configs(config));
      } catch (InvalidReplicationFactorException e) {
        if (--replicas < Math.max(1, fewestReplicas)) {
          throw e;
        }
      } catch (ApiException e) {
        // Hosted clusters refuse small segments, each with an error of its own.
        if (config.size() == 1) {
          throw e;
        }
        config = Map.of("cleanup.policy", "compact");
      }
    }
  }

  private Snapshot readAll(Topic topic) {
    Newest newest = new Newest();
    try (TopicReader reader = reader(topic)) {
      reader.readAll(cluster.topics().highWatermarks(List.of(partition())), newest, this::patience);
    }
    return new Snapshot(newest.checkpoint(), false);
  }

  private Snapshot snapshot(Topic topic) {
    Newest newest = new Newest();
    try (TopicReader reader = reader(topic)) {
      boolean whole = reader.readWhatIsFree(newest);
      return new Snapshot(newest.checkpoint(), !whole);
    }
  }

  public TopicPartition partition() {
    return new TopicPartition(load.topic(), 0);
  }

  private TopicReader reader(Topic topic) {
    return new TopicReader(
        cluster,
        topic,
        cluster.topics().startOffsets(List.of(partition())),
        IsolationLevel.READ_COMMITTED);
  }

  private Duration patience(List<OpenTransaction> open) {
    return open.stream()
        .map(
            transaction ->
                requireNonNullElse(transaction.timeout(), USUAL_TIMEOUT).plus(ABORT_DELAY))
        .max(Comparator.naturalOrder())
        .orElse(cluster.timeout());
  }

  private final class Newest implements TopicReader.Sink {
    private final byte[] key = load.id().getBytes(UTF_8);
    private byte @Nullable [] value;

    @Override
    public void record(ConsumerRecord<byte[], byte[]> record) {
      if (Arrays.equals(record.key(), key)) {
        value = record.value();
      }
    }

    Checkpoint checkpoint() {
      return value == null ? Checkpoint.NONE : Checkpoint.parse(load, value);
    }
  }
}
