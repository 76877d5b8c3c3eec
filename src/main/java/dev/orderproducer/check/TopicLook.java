package dev.orderproducer.check;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.kafka.Topics;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.run.Background;
import dev.orderproducer.run.Deadline;
import dev.orderproducer.run.RefusalException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.ToLongFunction;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** Looks whether a topic's readers expect a schema, since one plain record would stop them all. */
public final class TopicLook {
  private static final int PARTITIONS = 3;
  private static final Duration LIMIT = Duration.ofSeconds(3);

  /** The second reaches past a run of tombstones or an aborted transaction. */
  private static final List<Long> TAIL_OFFSETS = List.of(16L, 2000L);

  private final Topic topic;
  private final Future<Boolean> look;
  private final Deadline deadline = Deadline.after(LIMIT);

  /** Starts to look, in the background. */
  public TopicLook(Cluster cluster, Topic topic) {
    Cluster quiet = cluster.inBackground(LIMIT);
    this.topic = topic;
    this.look = Background.start(() -> topic.exists() && isFramed(quiet, topic));
  }

  /** Gives way if the look fails or takes long. */
  public void refusePlainTextIfFramed() {
    boolean framed;
    try {
      framed = Background.finishes(look, deadline::passed) && Background.result(look);
    } catch (RuntimeException e) {
      framed = false;
    }
    if (framed) {
      throw RefusalException.provisional(
          "The newest value in "
              + topic.name()
              + " has a schema, and plain text would stop the topic's readers. Give --registry to"
              + " encode the orders, or --schema none to send them as they are.");
    }
  }

  /** Reads only below the stable offsets, so no open transaction is waited for. */
  private static boolean isFramed(Cluster cluster, Topic topic) {
    Topics topics = cluster.topics();
    Map<TopicPartition, Long> ends = new HashMap<>(topics.stableOffsets(topic.partitions()));
    ends.values().removeIf(end -> end == 0);
    Map<TopicPartition, Long> starts =
        ends.isEmpty() ? Map.of() : topics.startOffsets(ends.keySet());
    ToLongFunction<TopicPartition> size =
        partition -> requireNonNull(ends.get(partition)) - requireNonNull(starts.get(partition));
    ends.keySet()
        .retainAll(
            ends.keySet().stream()
                .filter(partition -> size.applyAsLong(partition) > 0)
                .sorted(Comparator.comparingLong(size).reversed())
                .limit(PARTITIONS)
                .toList());
    for (long tail : ends.isEmpty() ? List.<Long>of() : TAIL_OFFSETS) {
      Map<TopicPartition, Long> from = new HashMap<>();
      ends.forEach(
          (partition, end) ->
              from.put(partition, end - Math.min(tail, size.applyAsLong(partition))));
      Map<Integer, Order> last = new HashMap<>();
      try (TopicReader reader =
          new TopicReader(cluster, topic, from, IsolationLevel.READ_COMMITTED)) {
        var unused =
            reader.readTo(
                ends,
                record -> {
                  if (record.value() != null) {
                    last.put(record.partition(), TopicReader.toOrder(record));
                  }
                },
                LIMIT);
      }
      Optional<Order> newest =
          last.values().stream()
              .max(Comparator.comparing(order -> requireNonNull(order.timestamp())));
      if (newest.isPresent()) {
        return WireFormat.id(newest.get().value()) > 0
            || WireFormat.guidHeader(newest.get(), WireFormat.Part.VALUE) != null;
      }
    }
    return false;
  }
}
