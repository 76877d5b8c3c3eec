package dev.orderproducer.check;

import dev.orderproducer.job.Job;
import dev.orderproducer.job.MissingTopics;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.kafka.Topics;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.NewTopic;

/** The topics that a run's orders go to. A missing one is described as it would be created. */
public final class TargetTopics {
  private final Cluster cluster;
  private final Topics topics;
  private final Notes notes;
  private final long nowMillis = System.currentTimeMillis();
  private final MissingTopics missing;
  private final Advice withoutTimestamps;
  private final boolean areAsked;
  private final Map<String, Optional<Topic>> existing = new HashMap<>();
  private final Map<String, Topic> byName = new LinkedHashMap<>();

  public static TargetTopics in(Cluster cluster, Job job) {
    return new TargetTopics(cluster, job, true);
  }

  /** A dry run asks no cluster, and so knows no topic's settings. */
  public static TargetTopics ofDryRun(Cluster cluster, Job job) {
    return new TargetTopics(cluster, job, false);
  }

  private TargetTopics(Cluster cluster, Job job, boolean areAsked) {
    this.areAsked = areAsked;
    this.cluster = cluster;
    this.topics = cluster.topics();
    this.notes = cluster.notes();
    this.missing = job.missingTopics();
    this.withoutTimestamps =
        job.terms().flags().has(LoadFlag.TIMESTAMP_FIELD)
            ? Advice.flag(LoadFlag.TIMESTAMP_FIELD.flag, "leave out --timestamp-field")
            : Advice.flag(
                LoadFlag.PRESERVE.flag,
                "do not --preserve the timestamps, which are milliseconds since 1970");
  }

  public Topic named(String name) {
    return byName.computeIfAbsent(name, this::describe);
  }

  /** Starts to connect in the background, so that the connection is ready after the check. */
  void connect() {
    if (areAsked) {
      cluster.connect();
    }
  }

  public Optional<Topic> find(String name) {
    return existing.computeIfAbsent(name, unused -> topics.find(name, "Write"));
  }

  private Topic describe(String name) {
    Topic topic = find(name).orElseGet(() -> preview(name));
    if (topic.config().isEmpty()) {
      notes.note(
          "Kafka does not tell the settings of "
              + name
              + ", so the orders are not checked against its size limit, retention or compaction."
              + " DescribeConfigs on the topic may let us check.");
    }
    return topic;
  }

  public Map<String, Topic> named(Set<String> names) {
    Map<String, Topic> topics = new LinkedHashMap<>();
    names.forEach(name -> topics.put(name, named(name)));
    return topics;
  }

  /** A missing topic is not refused here, so this may be asked before the orders are checked. */
  public boolean isCompacted(String name) {
    return areAsked
        && Topic.problemWithName(name).isEmpty()
        && find(name)
            .or(() -> missing.create() ? Optional.of(named(name)) : Optional.empty())
            .filter(Topic::isCompacted)
            .isPresent();
  }

  /** A topic whose settings cannot be read may be compacted too. */
  public boolean mayBeCompacted(String name) {
    return areAsked && (named(name).isCompacted() || named(name).cleanupPolicy().isEmpty());
  }

  private Topic preview(String name) {
    if (!missing.create()) {
      throw new RefusalException(
          "Topic " + name + " does not exist; check the name, or add --create-topic.");
    }
    return topics.preview(wanted(name));
  }

  public NewTopic wanted(String name) {
    return new NewTopic(name, missing.partitions(), Optional.empty());
  }

  /** Whether the topics will take every order. */
  public boolean meet(Map<String, TopicRequirements> requirements) {
    return !areAsked
        || requirements.entrySet().stream()
            .allMatch(
                topic ->
                    named(topic.getKey())
                        .problemWith(topic.getValue(), nowMillis, withoutTimestamps)
                        .isEmpty());
  }

  /** A step of the check that finds the orders which their topics will not take. */
  public OrderEncoder limits() {
    if (!areAsked) {
      return OrderEncoder.NONE;
    }
    Map<String, Topic.Limits> limits = new HashMap<>();
    return (order, row) -> {
      if (!limits.computeIfAbsent(order.topic(), name -> named(name).limits()).surelyAllow(order)) {
        requireTaken(order);
      }
      return order;
    };
  }

  private void requireTaken(Order order) throws BadOrderException {
    Topic topic = named(order.topic());
    TopicRequirements required = TopicRequirements.of(order);
    Optional<Complaint> problem = topic.problemWith(required, nowMillis, withoutTimestamps);
    if (problem.isPresent()) {
      throw new BadOrderException(
          problem.get(),
          topic.problemWithContent(required).isPresent()
              ? BadOrderException.Fault.ORDER
              : BadOrderException.Fault.RUN);
    }
  }

  public long offsetsUsed(Topic topic) {
    return topics.highWatermarks(topic.partitions()).values().stream()
        .mapToLong(Long::longValue)
        .sum();
  }
}
