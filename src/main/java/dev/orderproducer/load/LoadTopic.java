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
import dev.orderproducer.wording.Count;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;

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
  private final boolean perFile;
  private boolean exists;

  public LoadTopic(Cluster cluster, Load load, boolean perFile) {
    this.perFile = perFile;
    this.cluster = cluster;
    this.load = load;
  }

  @Override
  public Snapshot peek() {
    return find().map(topic -> snapshot(topic, false)).orElse(Snapshot.NONE);
  }

  /** The same for an onlooker, to whom it is no matter whether the topic is compacted. */
  public Snapshot look() {
    return cluster
        .topics()
        .find(load.topic(), "Read")
        .map(topic -> snapshot(topic, false))
        .orElse(Snapshot.NONE);
  }

  @Override
  public Snapshot read() {
    return find().map(topic -> snapshot(topic, true)).orElse(Snapshot.NONE);
  }

  /**
   * The keys of the load's records, whether or not those can be read. Waits as {@link #read} does,
   * if it is to be sure.
   */
  public Set<String> keys(boolean sure) {
    Newest newest = new Newest(key -> Checkpoint.idIn(key).equals(load.id()));
    cluster
        .topics()
        .find(load.topic(), "Read and Write")
        .ifPresent(topic -> read(topic, newest, sure));
    return newest.values.keySet();
  }

  /**
   * Every load's checkpoints, as {@link #look} finds them. One that cannot be read goes to the
   * consumer.
   */
  public Snapshot list(Consumer<FailureException> unreadable) {
    Newest newest = new Newest(key -> true);
    boolean whole =
        cluster
            .topics()
            .find(load.topic(), "Read")
            .map(topic -> read(topic, newest, false))
            .orElse(true);
    return new Snapshot(Checkpoint.NONE, newest.checkpoints(unreadable), !whole);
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
    // The trial's answer need not show the policy that was asked for, so only the real topic is
    // checked.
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
    requireCompacted(topic);
    // A broker that is behind may have denied a topic that was there all along.
    if (!snapshot(topic, true).equals(Snapshot.NONE)) {
      throw new FailureException(
          "A checkpoint of load " + load.id() + " has turned up; run again.");
    }
  }

  private Topic create(Function<NewTopic, Topic> creator) {
    Optional<Long> usualReplicas = new Brokers(cluster).transactionLogReplicas();
    return create(
        load.topic(),
        Math.min(MAX_REPLICAS, usualReplicas.orElse(1L)),
        wanted -> {
          Topic topic = creator.apply(wanted);
          if (usualReplicas.isEmpty() && wanted.replicationFactor() < MAX_REPLICAS) {
            cluster
                .notes()
                .note(
                    "The load topic gets %s, since the cluster takes no more. Kafka does not tell the broker's settings, so we cannot check whether a broker is only away."
                        .formatted(Count.of(wanted.replicationFactor(), "replica")));
          }
          return topic;
        });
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

  private Snapshot snapshot(Topic topic, boolean sure) {
    String byRecipe = load.id() + "-";
    Newest newest =
        new Newest(
            key ->
                Checkpoint.idIn(key).equals(load.id())
                    || (perFile
                        && key.startsWith(byRecipe)
                        && key.indexOf(Checkpoint.FILE_MARK) < 0));
    boolean whole = read(topic, newest, sure);
    List<Checkpoint> all =
        newest.checkpoints(
            failure -> {
              throw failure;
            });
    return new Snapshot(
        all.stream()
            .filter(found -> found.key().equals(load.id()))
            .findAny()
            .orElse(Checkpoint.NONE),
        all.stream().filter(found -> !found.key().equals(load.id())).toList(),
        !whole);
  }

  /** Says whether it got to the end, which it waits for if it is to be sure. */
  private boolean read(Topic topic, Newest newest, boolean sure) {
    try (TopicReader reader = reader(topic)) {
      if (sure) {
        reader.readAll(
            cluster.topics().highWatermarks(List.of(partition())), newest, this::patience);
      }
      return sure || reader.readWhatIsFree(newest);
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

  /** The last value of each wanted key, in the order of writing. */
  private final class Newest implements TopicReader.Sink {
    private final Predicate<String> wanted;
    private final Map<String, byte[]> values = new LinkedHashMap<>();

    Newest(Predicate<String> wanted) {
      this.wanted = wanted;
    }

    @Override
    public void record(ConsumerRecord<byte[], byte[]> record) {
      String key = record.key() == null ? "" : new String(record.key(), UTF_8);
      values.remove(key);
      if (record.value() != null && wanted.test(key)) {
        values.put(key, record.value());
      }
    }

    List<Checkpoint> checkpoints(Consumer<FailureException> unreadable) {
      List<Checkpoint> all = new ArrayList<>();
      values.forEach(
          (key, value) -> {
            try {
              all.add(Checkpoint.parse(load.topic(), key, value));
            } catch (FailureException e) {
              unreadable.accept(e);
            }
          });
      return all;
    }
  }
}
