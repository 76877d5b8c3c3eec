package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.cluster.Cluster;
import dev.orderproducer.cluster.Deadline;
import dev.orderproducer.cluster.Demand;
import dev.orderproducer.cluster.Stop;
import dev.orderproducer.cluster.Stuck;
import dev.orderproducer.cluster.Topic;
import dev.orderproducer.cluster.Topics;
import dev.orderproducer.cluster.Waiter;
import dev.orderproducer.order.Failure;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Refusal;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;

/**
 * The topics that a run's orders go to. Missing ones are created last, so a refusal leaves none.
 */
final class TargetTopics {
  private static final Duration QUICK_LOOK = Duration.ofMillis(700);

  private final Topics topics;
  private final Plan plan;
  private final Map<String, Topic> byName = new LinkedHashMap<>();

  TargetTopics(Cluster cluster, Plan plan, Set<String> names) {
    this.topics = new Topics(cluster);
    this.plan = plan;
    names.forEach(
        name -> byName.put(name, topics.find(name, "Write").orElseGet(() -> preview(name))));
  }

  private Topic preview(String name) {
    if (!plan.createTopics()) {
      throw new Refusal(
          "Topic " + name + " does not exist; check the name, or add --create-topic.");
    }
    return topics.preview(wanted(name));
  }

  private NewTopic wanted(String name) {
    return new NewTopic(name, Optional.ofNullable(plan.partitions()), Optional.empty());
  }

  /** A view, in which a topic gets its id when it is created. */
  Map<String, Topic> byName() {
    return Collections.unmodifiableMap(byName);
  }

  /** Refuses the run unless the topics will take every order. */
  void check(OrderSource source, Map<String, Demand> demands, Problems problems, Stop stop) {
    long now = System.currentTimeMillis();
    BiFunction<String, Demand, Optional<String>> problem =
        (name, demand) -> requireNonNull(byName.get(name)).problemWith(demand, now);
    if (demands.entrySet().stream()
        .anyMatch(e -> problem.apply(e.getKey(), e.getValue()).isPresent())) {
      // Only input that is sure to be refused is read again, to name the places.
      source.read(
          (order, place) -> {
            stop.check();
            problem
                .apply(order.topic(), new Demand().add(order.plus(plan.headers())))
                .ifPresent(what -> problems.add(place, what));
          });
      problems.refuseIfAny();
    }
  }

  void createMissing() {
    byName.replaceAll((name, topic) -> topic.exists() ? topic : topics.create(wanted(name), ""));
  }

  /**
   * The producer would re-create a deleted topic by itself, and commit without the earlier orders.
   */
  void requireNoneDeleted() {
    for (Topic topic : byName.values()) {
      if (topic.exists() && !topics.stillExists(topic)) {
        throw new Failure(
            "Topic " + topic.name() + " was deleted while the orders were being sent.");
      }
    }
  }

  /** A deletion that explains a failure. The client reports one in many ways, and none plainly. */
  Optional<String> deletion(Throwable failure) {
    if (!(failure instanceof Stuck || failure instanceof KafkaException)) {
      return Optional.empty();
    }
    Future<?> look = Waiter.run(this::requireNoneDeleted);
    try {
      if (Waiter.finishes(look, Deadline.after(QUICK_LOOK)::passed)) {
        var unused = Waiter.result(look);
      }
      return Optional.empty();
    } catch (RuntimeException e) {
      return Optional.of(e).filter(Failure.class::isInstance).map(Throwable::getMessage);
    }
  }

  long offsetsUsed(Topic topic) {
    return topics.highWatermarks(topic.partitions()).values().stream()
        .mapToLong(Long::longValue)
        .sum();
  }
}
