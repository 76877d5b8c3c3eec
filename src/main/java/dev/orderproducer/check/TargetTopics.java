package dev.orderproducer.check;

import static java.util.Objects.requireNonNull;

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
import org.jspecify.annotations.Nullable;

/**
 * The topics that a run's orders go to. Missing ones are created last, so a refusal leaves none.
 */
public final class TargetTopics {
  private static final Duration QUICK_LOOK = Duration.ofMillis(700);

  private final Topics topics;
  private final long nowMillis = System.currentTimeMillis();
  private final @Nullable NewTopics newTopics;
  private final Map<String, Topic> byName = new LinkedHashMap<>();

  /**
   * That missing topics are to be created.
   *
   * @param partitions null for the broker's default
   */
  public record NewTopics(@Nullable Integer partitions) {}

  public TargetTopics(Cluster cluster, Set<String> names, @Nullable NewTopics newTopics) {
    this.topics = new Topics(cluster);
    this.newTopics = newTopics;
    names.forEach(
        name -> byName.put(name, topics.find(name, "Write").orElseGet(() -> preview(name))));
  }

  private Topic preview(String name) {
    if (newTopics == null) {
      throw new RefusalException(
          "Topic " + name + " does not exist; check the name, or add --create-topic.");
    }
    return topics.preview(wanted(name));
  }

  private NewTopic wanted(String name) {
    return new NewTopic(
        name, Optional.ofNullable(newTopics).map(NewTopics::partitions), Optional.empty());
  }

  /** A view, in which a topic gets its id when it is created. */
  public Map<String, Topic> byName() {
    return Collections.unmodifiableMap(byName);
  }

  /** Whether the topics will take every order. */
  public boolean meet(Map<String, TopicRequirements> requirements) {
    return requirements.entrySet().stream()
        .allMatch(
            topic ->
                requireNonNull(byName.get(topic.getKey()))
                    .problemWith(topic.getValue(), nowMillis)
                    .isEmpty());
  }

  /** A further step for a read that must find the orders that the topics will not take. */
  public OrderEncoder limits() {
    Map<String, Topic> asChecked = Map.copyOf(byName);
    return (order, row, index) -> {
      Topic topic = requireNonNull(asChecked.get(order.topic()));
      TopicRequirements required = TopicRequirements.of(order);
      Optional<String> problem = topic.problemWith(required, nowMillis);
      if (problem.isPresent()) {
        throw new BadOrderException(problem.get(), topic.problemWithContent(required).isPresent());
      }
      return order;
    };
  }

  /** Forgets the topics whose orders were all set aside. */
  public void retain(Set<String> names) {
    byName.keySet().retainAll(names);
  }

  public List<String> missing() {
    return byName.values().stream().filter(topic -> !topic.exists()).map(Topic::name).toList();
  }

  public void createMissing(Notes notes) {
    byName.replaceAll(
        (name, topic) ->
            topic.exists()
                ? topic
                : topics.create(wanted(name), () -> notes.note("Created topic " + name + ".")));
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

  /** A deletion that explains a failure. The client reports one in many ways, and none plainly. */
  public Optional<FailureException> deletionBehind(Throwable failure) {
    if (!(failure instanceof ClusterTimeoutException || failure instanceof KafkaException)) {
      return Optional.empty();
    }
    Future<?> look = Background.run(this::requireNoneDeleted);
    try {
      if (Background.finishes(look, Deadline.after(QUICK_LOOK)::passed)) {
        var unused = Background.result(look);
      }
      return Optional.empty();
    } catch (RuntimeException e) {
      return e instanceof FailureException deleted ? Optional.of(deleted) : Optional.empty();
    }
  }

  public long offsetsUsed(Topic topic) {
    return topics.highWatermarks(topic.partitions()).values().stream()
        .mapToLong(Long::longValue)
        .sum();
  }
}
