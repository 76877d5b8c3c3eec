package dev.orderproducer.load;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.cluster.Brokers;
import dev.orderproducer.cluster.Cluster;
import dev.orderproducer.cluster.OpenTransaction;
import dev.orderproducer.cluster.Topic;
import dev.orderproducer.cluster.TopicReader;
import dev.orderproducer.cluster.Topics;
import dev.orderproducer.order.Refusal;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.jspecify.annotations.Nullable;

/** The compacted topic that keeps the newest checkpoint of each load, in its partition 0. */
public record LoadTopic(Cluster cluster, Load load) {
  private static final int MAX_REPLICAS = 3;

  /** Only closed segments are compacted, so small ones keep the read short. */
  private static final String SEGMENT_BYTES = "4194304";

  /** A broker aborts a timed-out transaction up to this much late. */
  private static final Duration ABORT_DELAY = Duration.ofSeconds(10);

  /**
   * Assumed for a transaction that the cluster will not describe: Kafka's default, and our least.
   */
  private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(60);

  /**
   * What a look that does not wait has found.
   *
   * @param heldBack whether a newer checkpoint may lie behind an open transaction
   */
  public record Glance(Optional<Checkpoint> checkpoint, boolean heldBack) {
    /** The orders that the load is known to have committed. */
    public long committed() {
      return checkpoint.map(Checkpoint::orders).orElse(0L);
    }
  }

  /** Creates the topic if it is missing, and refuses one that would forget checkpoints. */
  public void prepare() {
    Topics topics = new Topics(cluster);
    Optional<String> policy =
        topics.find(load.topic(), "Read and Write").orElseGet(() -> create(topics)).cleanupPolicy();
    if (policy.isEmpty()) {
      cluster
          .waiter()
          .note(
              "Taking on trust that "
                  + load.topic()
                  + " is compacted; DescribeConfigs on it would let us check.");
    } else if (!policy.get().equals("compact")) {
      throw new Refusal(
          String.format(
              "The load topic %s has cleanup.policy=%s and would forget loads; set it to compact,"
                  + " or name another with --load-topic.",
              load.topic(), policy.get()));
    }
  }

  private Topic create(Topics topics) {
    short replicas = (short) Math.min(MAX_REPLICAS, new Brokers(cluster).nodes().size());
    NewTopic topic = new NewTopic(load.topic(), 1, replicas);
    String purpose = ", compacted, for the checkpoints of loads";
    try {
      return topics.create(
          topic.configs(Map.of("cleanup.policy", "compact", "segment.bytes", SEGMENT_BYTES)),
          purpose);
    } catch (PolicyViolationException | InvalidConfigurationException e) {
      // Hosted clusters set a floor for segments.
      return topics.create(topic.configs(Map.of("cleanup.policy", "compact")), purpose);
    }
  }

  /**
   * The load's newest committed checkpoint. Call it only after initTransactions, which has settled
   * the load's last transaction and shut out its other writers.
   */
  public Optional<Checkpoint> read() {
    Newest newest = new Newest();
    try (TopicReader reader = reader()) {
      reader.readAll(newest, this::patience);
    }
    return newest.checkpoint();
  }

  /** The same for an onlooker, who does not wait for open transactions. */
  public Glance glance() {
    Newest newest = new Newest();
    try (TopicReader reader = reader()) {
      boolean whole = reader.readWhatIsFree(newest);
      return new Glance(newest.checkpoint(), !whole);
    }
  }

  public TopicPartition partition() {
    return new TopicPartition(load.topic(), 0);
  }

  private TopicReader reader() {
    return new TopicReader(cluster, List.of(partition()), IsolationLevel.READ_COMMITTED, null);
  }

  private Duration patience(List<OpenTransaction> open) {
    return open.stream()
        .map(
            transaction ->
                requireNonNullElse(transaction.timeout(), USUAL_TIMEOUT).plus(ABORT_DELAY))
        .max(Comparator.naturalOrder())
        .orElse(cluster.waiter().timeout());
  }

  private final class Newest implements TopicReader.Sink {
    private final byte[] key = load.key();
    private byte @Nullable [] value;

    @Override
    public void record(ConsumerRecord<byte[], byte[]> record) {
      if (Arrays.equals(record.key(), key)) {
        value = record.value();
      }
    }

    Optional<Checkpoint> checkpoint() {
      return Optional.ofNullable(value).map(bytes -> Checkpoint.parse(load, bytes));
    }
  }
}
