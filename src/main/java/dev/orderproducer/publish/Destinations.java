package dev.orderproducer.publish;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.ClusterTimeoutException;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.FailureException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;

/** The topics of a plan, from their creation to the last commit. */
final class Destinations {
  private static final Duration QUICK_LOOK = Duration.ofMillis(700);

  private final Cluster cluster;
  private final Map<String, Topic> byName;

  Destinations(Cluster cluster, Map<String, Topic> planned) {
    this.cluster = cluster;
    this.byName = new LinkedHashMap<>(planned);
  }

  void create(NewTopic topic) {
    Runnable tell = () -> cluster.notes().note("Created topic " + topic.name() + ".");
    byName.put(topic.name(), cluster.topics().create(topic, tell));
  }

  Map<String, Topic> byName() {
    return Map.copyOf(byName);
  }

  /**
   * The producer would re-create a deleted topic by itself, and commit without the earlier orders.
   */
  void requireNoneDeleted() {
    for (Topic topic : byName.values()) {
      if (!cluster.topics().stillExists(topic)) {
        throw new FailureException(
            "Topic " + topic.name() + " was deleted while the orders were being sent.");
      }
    }
  }

  /** The client reports a deleted topic in many ways, and none is plain. So this looks for one. */
  RuntimeException deletionOr(RuntimeException failure) {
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
}
