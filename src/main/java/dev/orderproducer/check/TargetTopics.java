package dev.orderproducer.check;

import static java.util.stream.Collectors.toMap;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.ClusterTimeoutException;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.kafka.Topics;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.run.Background;
import dev.orderproducer.run.Deadline;
import dev.orderproducer.run.FailureException;
import dev.orderproducer.run.Notes;
import dev.orderproducer.run.RefusalException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;

/**
 * The topics that a run's orders go to. Missing ones are created last, so a refusal leaves none.
 */
public final class TargetTopics {
  private static final Duration QUICK_LOOK = Duration.ofMillis(700);

  private final Topics topics;
  private final Notes notes;
  private final long nowMillis = System.currentTimeMillis();
  private final Missing missing;
  private final Map<String, Topic> byName = new LinkedHashMap<>();

  /**
   * What becomes of a topic that does not exist.
   *
   * @param partitions empty for the broker's default
   */
  public record Missing(boolean create, Optional<Integer> partitions) {}

  public TargetTopics(Cluster cluster, Missing missing) {
    this.topics = cluster.topics();
    this.notes = cluster.notes();
    this.missing = missing;
  }

  private Topic named(String name) {
    return byName.computeIfAbsent(name, this::describe);
  }

  private Topic describe(String name) {
    Topic topic = topics.find(name, "Write").orElseGet(() -> preview(name));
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
    return names.stream().collect(toMap(name -> name, this::named));
  }

  public boolean isCompacted(String name) {
    return named(name).isCompacted();
  }

  /** One that does not tell may be. */
  public boolean mayBeCompacted(String name) {
    return named(name).isCompacted() || named(name).cleanupPolicy().isEmpty();
  }

  /** Looks these up, and forgets any other, whose orders were all set aside. */
  public void narrowTo(Set<String> names) {
    var unused = named(names);
    byName.keySet().retainAll(names);
  }

  private Topic preview(String name) {
    if (!missing.create()) {
      throw new RefusalException(
          "Topic " + name + " does not exist; check the name, or add --create-topic.");
    }
    return topics.preview(wanted(name));
  }

  private NewTopic wanted(String name) {
    return new NewTopic(name, missing.partitions(), Optional.empty());
  }

  /** A view, in which a topic gets its id when it is created. */
  public Map<String, Topic> byName() {
    return Collections.unmodifiableMap(byName);
  }

  /** Whether the topics will take every order. */
  public boolean meet(Map<String, TopicRequirements> requirements) {
    return requirements.entrySet().stream()
        .allMatch(
            topic -> named(topic.getKey()).problemWith(topic.getValue(), nowMillis).isEmpty());
  }

  /** A further step for a read that must find the orders that the topics will not take. */
  public OrderEncoder limits() {
    return (order, row) -> {
      Topic topic = named(order.topic());
      TopicRequirements required = TopicRequirements.of(order);
      Optional<String> problem = topic.problemWith(required, nowMillis);
      if (problem.isPresent()) {
        throw new BadOrderException(
            problem.get(),
            topic.problemWithContent(required).isPresent()
                ? BadOrderException.Fault.ORDER
                : BadOrderException.Fault.RUN);
      }
      return order;
    };
  }

  public List<String> missing() {
    return byName.values().stream().filter(topic -> !topic.exists()).map(Topic::name).toList();
  }

  public void create(String name) {
    byName.put(name, topics.create(wanted(name), () -> notes.note("Created topic " + name + ".")));
  }

  /**
   * The producer would re-create a deleted topic by itself, and commit without the earlier orders.
   */
  public void requireNoneDeleted() {
    for (Topic topic : byName.values()) {
      if (topic.exists() && !topics.stillExists(topic)) {
        throw new FailureException(
            "Topic " + topic.name() + " was deleted while the orders were being sent.");
      }
    }
  }

  /**
   * The failure, or a deletion that explains a failure. The client reports one in many ways, and
   * none plainly.
   */
  public RuntimeException deletionOr(RuntimeException failure) {
    if (!(failure instanceof ClusterTimeoutException || failure instanceof KafkaException)) {
      return failure;
    }
    Future<?> look = Background.run(this::requireNoneDeleted);
    try {
      if (Background.finishes(look, Deadline.after(QUICK_LOOK)::passed)) {
        var unused = Background.result(look);
      }
      return failure;
    } catch (RuntimeException e) {
      return e instanceof FailureException ? e : failure;
    }
  }

  public long offsetsUsed(Topic topic) {
    return topics.highWatermarks(topic.partitions()).values().stream()
        .mapToLong(Long::longValue)
        .sum();
  }
}
