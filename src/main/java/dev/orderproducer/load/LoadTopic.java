package dev.orderproducer.load;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.kafka.Brokers;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.OpenTransaction;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.kafka.Topics;
import dev.orderproducer.run.Notes;
import dev.orderproducer.run.RefusalException;
import dev.orderproducer.run.StopSignal;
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
public final class LoadTopic {
  private static final short MAX_REPLICAS = 3;

  /** Only closed segments are compacted, so small ones keep the read short. */
  private static final String SEGMENT_BYTES = "4194304";

  /** A broker aborts a timed-out transaction up to this much late. */
  public static final Duration ABORT_DELAY = Duration.ofSeconds(10);

  /**
   * Assumed for a transaction that the cluster will not describe: Kafka's default, and our least.
   */
  private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(60);

  /**
   * What a look that does not wait has found.
   *
   * @param heldBack whether a newer checkpoint may lie behind an open transaction
   */
  public record Snapshot(Optional<Checkpoint> checkpoint, boolean heldBack) {
    /** The orders that the load is known to have committed. */
    public long committed() {
      return checkpoint.map(Checkpoint::orders).orElse(0L);
    }
  }

  private final Cluster cluster;
  private final Load load;
  private final StopSignal stop;
  private final Notes notes;

  public LoadTopic(Cluster cluster, Load load, StopSignal stop, Notes notes) {
    this.cluster = cluster;
    this.load = load;
    this.stop = stop;
    this.notes = notes;
  }

  private Optional<Topic> find() {
    return new Topics(cluster).find(load.topic(), "Read and Write");
  }

  /** Refuses a topic that would forget checkpoints, and says whether there is a topic yet. */
  public boolean check() {
    Optional<Topic> found = find();
    found.ifPresent(this::requireCompacted);
    return found.isPresent();
  }

  private void requireCompacted(Topic topic) {
    Optional<String> policy = topic.cleanupPolicy();
    if (policy.isEmpty()) {
      notes.note(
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

  public void create() {
    create(
        topic ->
            new Topics(cluster)
                .create(
                    topic,
                    () ->
                        notes.note(
                            "Created topic "
                                + load.topic()
                                + ", compacted, for the checkpoints of loads.")));
  }

  /** Asks the cluster whether it could be created, and leaves it at that. */
  public void preview() {
    create(new Topics(cluster)::preview);
  }

  private void create(Function<NewTopic, Topic> creator) {
    long fewest = Math.min(MAX_REPLICAS, new Brokers(cluster).transactionLogReplicas().orElse(1L));
    requireCompacted(create(load.topic(), fewest, creator));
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

  /**
   * The load's newest committed checkpoint. It says what to skip only after initTransactions, which
   * has settled the load's last transaction and shut out its other writers.
   */
  public Optional<Checkpoint> read() {
    Newest newest = new Newest();
    try (TopicReader reader = reader(new Topics(cluster).require(load.topic(), "Read"))) {
      reader.readAll(
          new Topics(cluster).highWatermarks(List.of(partition())), newest, this::patience, notes);
    }
    return newest.checkpoint();
  }

  /** The same for an onlooker, who does not wait for open transactions. */
  public Snapshot snapshot() {
    Optional<Topic> topic = new Topics(cluster).find(load.topic(), "Read");
    if (topic.isEmpty()) {
      return new Snapshot(Optional.empty(), false);
    }
    Newest newest = new Newest();
    try (TopicReader reader = reader(topic.get())) {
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
        stop,
        topic,
        new Topics(cluster).startOffsets(List.of(partition())),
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
