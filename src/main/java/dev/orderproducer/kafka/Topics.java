package dev.orderproducer.kafka;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.RefusalException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Looks topics up and creates them. A producer's own look-up would create any that is missing. */
public final class Topics {
  private static final Duration RETRY = Duration.ofMillis(20);

  /** How long a broker may take to hear of a topic that another broker knows. */
  private static final Duration NEW_TOPIC_DELAY = Duration.ofMillis(500);

  /** The errors that judge a topic which is to be created. Any other only declines the trial. */
  private static final List<Class<? extends ApiException>> VERDICTS_ON_A_TOPIC =
      List.of(
          AuthorizationException.class,
          InvalidPartitionsException.class,
          InvalidReplicationFactorException.class,
          InvalidTopicException.class,
          PolicyViolationException.class,
          TopicExistsException.class);

  private final Cluster cluster;

  Topics(Cluster cluster) {
    this.cluster = cluster;
  }

  /** If access is denied, the message names the operation that the caller needs on the topic. */
  public Optional<Topic> find(String name, String operation) {
    return Acl.topic(operation, name).neededFor(() -> describe(name));
  }

  private Optional<Topic> describe(String name) {
    Future<TopicDescription> described =
        cluster.admin().describeTopics(List.of(name)).topicNameValues().get(name);
    Future<Config> configured = describeConfig(name);
    TopicDescription description;
    try {
      description = cluster.ask(admin -> described);
    } catch (UnknownTopicOrPartitionException e) {
      return Optional.empty();
    }
    return Optional.of(
        new Topic(
            name, id(description), description.partitions().size(), config(name, configured)));
  }

  private Future<Config> describeConfig(String name) {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
    return requireNonNull(
        cluster.admin().describeConfigs(List.of(resource)).values().get(resource));
  }

  /** The question may reach a broker that has not yet heard of a new topic, so it is repeated. */
  private Map<String, String> config(String name, Future<Config> firstAnswer) {
    Deadline deadline = Deadline.after(NEW_TOPIC_DELAY);
    Future<Config> answer = firstAnswer;
    while (!deadline.passed() && deniesTopic(answer)) {
      Background.sleep(RETRY);
      answer = describeConfig(name);
    }
    Future<Config> lastAnswer = answer;
    return cluster.askOptional(admin -> lastAnswer).map(Topics::values).orElse(Map.of());
  }

  private boolean deniesTopic(Future<Config> answer) {
    List<ApiException> errors = new ArrayList<>();
    var unused = Cluster.unlessRefused(() -> cluster.ask(admin -> answer), errors::add);
    return errors.stream().anyMatch(UnknownTopicOrPartitionException.class::isInstance);
  }

  private static Map<String, String> values(Config config) {
    Map<String, String> values = new HashMap<>();
    config.entries().forEach(entry -> values.put(entry.name(), entry.value()));
    return values;
  }

  private static String id(TopicDescription description) {
    return Uuid.ZERO_UUID.equals(description.topicId())
        ? Topic.UNKNOWN_ID
        : String.valueOf(description.topicId());
  }

  /** Whether a topic is still there, and is not a new one of the same name. */
  public boolean stillExists(Topic topic) {
    try {
      return id(cluster.ask(
              admin ->
                  admin.describeTopics(List.of(topic.name())).topicNameValues().get(topic.name())))
          .equals(topic.id());
    } catch (UnknownTopicOrPartitionException e) {
      return false;
    }
  }

  /**
   * The topic as it would be if it were created, which it is not. Its config may be the cluster's
   * defaults in place of those that were asked for, as on Redpanda.
   */
  public Topic preview(NewTopic wanted) {
    String name = wanted.name();
    CreateTopicsResult result =
        cluster.admin().createTopics(List.of(wanted), new CreateTopicsOptions().validateOnly(true));
    try {
      Acl.topic("Create", name)
          .neededFor(
              () ->
                  Cluster.unlessRefused(
                      () -> cluster.ask(admin -> result.all().thenApply(nothing -> true)),
                      error -> trialFailed(name, error)));
    } catch (TopicExistsException e) {
      return awaitUsable(name);
    }
    return new Topic(
        name,
        Topic.NOT_CREATED,
        cluster
            .askOptional(admin -> result.numPartitions(name))
            .orElse(Math.max(1, wanted.numPartitions())),
        cluster.askOptional(admin -> result.config(name)).map(Topics::values).orElse(Map.of()));
  }

  private void trialFailed(String name, ApiException error) {
    if (VERDICTS_ON_A_TOPIC.stream().anyMatch(verdict -> verdict.isInstance(error))) {
      throw error;
    }
    cluster.noteLostCheck(
        "Could not check beforehand that topic " + name + " can be created.", error);
  }

  public Topic require(String name, String operation) {
    return find(name, operation)
        .orElseThrow(
            () -> new RefusalException("Topic " + name + " does not exist; check the name."));
  }

  /** Creates a topic and waits until it can be used. Losing a race to create it is as good. */
  public Topic create(NewTopic wanted, Runnable onceCreated) {
    String name = wanted.name();
    try {
      Acl.topic("Create", name)
          .neededFor(() -> cluster.ask(admin -> admin.createTopics(List.of(wanted)).all()));
      onceCreated.run();
    } catch (TopicExistsException ignored) {
      // Another run was quicker.
    }
    return awaitUsable(name);
  }

  public Topic awaitUsable(String name) {
    Deadline deadline = Deadline.after(cluster.timeout());
    while (!deadline.passed()) {
      Optional<Topic> topic = find(name, "Describe");
      if (topic.isPresent() && hasLeaders(topic.get())) {
        return topic.get();
      }
      Background.sleep(RETRY);
    }
    throw new ClusterTimeoutException("the new topic " + name, cluster.timeout());
  }

  /**
   * A new topic is listed before its leaders take writes, and only a leader answers for offsets.
   */
  private boolean hasLeaders(Topic topic) {
    try {
      highWatermarks(topic.partitions());
      return true;
    } catch (UnknownTopicOrPartitionException e) {
      return false;
    }
  }

  public Map<TopicPartition, Long> highWatermarks(Collection<TopicPartition> partitions) {
    return offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
  }

  /** How far read_committed readers can go: to the first open transaction. */
  public Map<TopicPartition, Long> stableOffsets(Collection<TopicPartition> partitions) {
    return offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
  }

  public Map<TopicPartition, Long> startOffsets(Collection<TopicPartition> partitions) {
    return offsets(partitions, OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED);
  }

  /** Where each partition first has a timestamp this late, or else its end. */
  public Map<TopicPartition, Long> offsetsSince(long millis, Map<TopicPartition, Long> ends) {
    Map<TopicPartition, Long> found =
        offsets(
            ends.keySet(),
            millis <= 0 ? OffsetSpec.earliest() : OffsetSpec.forTimestamp(millis),
            IsolationLevel.READ_UNCOMMITTED);
    ends.forEach(
        (partition, end) ->
            found.merge(
                partition, end, (offset, unused) -> offset < 0 ? end : Math.min(offset, end)));
    return found;
  }

  private Map<TopicPartition, Long> offsets(
      Collection<TopicPartition> partitions, OffsetSpec spec, IsolationLevel isolation) {
    Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
    partitions.forEach(partition -> wanted.put(partition, spec));
    Map<TopicPartition, Long> offsets = new HashMap<>();
    cluster
        .ask(admin -> admin.listOffsets(wanted, new ListOffsetsOptions(isolation)).all())
        .forEach((partition, info) -> offsets.put(partition, info.offset()));
    return offsets;
  }
}
