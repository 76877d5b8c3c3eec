package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.cluster.Cluster;
import dev.orderproducer.cluster.Demand;
import dev.orderproducer.cluster.Topic;
import dev.orderproducer.cluster.Topics;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Refusal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.kafka.clients.admin.NewTopic;

/** Makes sure that the orders' topics exist and will take every order. */
record TopicCheck(Cluster cluster, Plan plan, Problems problems) {

  Map<String, Topic> run(OrderSource source, Map<String, Demand> demands) {
    Map<String, Topic> topics = new LinkedHashMap<>();
    demands.keySet().forEach(name -> topics.put(name, findOrCreate(name)));
    long now = System.currentTimeMillis();
    BiFunction<String, Demand, Optional<String>> problem =
        (name, demand) -> requireNonNull(topics.get(name)).problemWith(demand, now);
    if (demands.entrySet().stream()
        .anyMatch(e -> problem.apply(e.getKey(), e.getValue()).isPresent())) {
      // Only input that is sure to be refused is read again, to name the places.
      source.read(
          (order, place) -> {
            cluster.waiter().stop().check();
            problem
                .apply(order.topic(), new Demand().add(order.plus(plan.headers())))
                .ifPresent(what -> problems.add(place, what));
          });
      problems.refuseIfAny();
    }
    return topics;
  }

  private Topic findOrCreate(String name) {
    Topics topics = new Topics(cluster);
    Optional<Topic> found = topics.find(name, "Write");
    if (found.isPresent()) {
      return found.get();
    }
    if (!plan.createTopics()) {
      throw new Refusal(
          "Topic " + name + " does not exist; check the name, or add --create-topic.");
    }
    return topics.create(
        new NewTopic(name, Optional.ofNullable(plan.partitions()), Optional.empty()), "");
  }
}
