package dev.orderproducer.load;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.cluster.Topic;
import dev.orderproducer.order.Count;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Follows the input of a load, order by order. It passes over what earlier runs committed, proves
 * that those were the same orders, and makes the checkpoints for the rest.
 */
public final class Resumption {
  private final Load load;
  private final @Nullable Checkpoint earlier;
  private final Map<String, Topic> topics;
  private final LoadDigest digest = new LoadDigest();
  private final Map<String, String> topicIds = new HashMap<>();
  private long orders;
  private long skipped;

  /** Refuses at once what can be told without reading the input again. */
  public Resumption(
      Load load, Optional<Checkpoint> checkpoint, long inputOrders, Map<String, Topic> topics) {
    this.load = load;
    this.earlier = checkpoint.orElse(null);
    this.topics = topics;
    if (earlier != null) {
      refuseOtherTopics(earlier);
      if (inputOrders < earlier.orders()) {
        throw mismatch(earlier, "this input has only " + inputOrders);
      }
    }
  }

  private void refuseOtherTopics(Checkpoint checkpoint) {
    checkpoint
        .topicIds()
        .forEach(
            (name, id) -> {
              Topic topic = topics.get(name);
              if (topic == null) {
                throw mismatch(
                    checkpoint, "they went to topic " + name + ", which this run does not use");
              }
              if (!topic.id().equals(id)) {
                throw mismatch(
                    checkpoint, "their topic " + name + " has since been deleted and re-created");
              }
            });
  }

  /** Takes the input's next order, without the {@code -H} headers, and says whether to send it. */
  public boolean isNew(Order order) {
    digest.add(order);
    orders++;
    if (!topicIds.containsKey(order.topic())) {
      topicIds.put(order.topic(), requireNonNull(topics.get(order.topic())).id());
    }
    if (earlier == null || orders > earlier.orders()) {
      return true;
    }
    if (orders == earlier.orders()) {
      if (!digest.hex().equals(earlier.sha256())) {
        throw mismatch(
            earlier,
            "this input does not start with the same ones (a row, the order of rows, or a flag such"
                + " as --key-field differs)");
      }
      skipped = orders;
    }
    return false;
  }

  /** The orders that are proven to be committed by earlier runs. */
  public long skipped() {
    return skipped;
  }

  /** The record that must be committed with the orders so far. */
  public Order checkpoint() {
    return new Order(
        load.topic(),
        load.key(),
        new Checkpoint(orders, digest.hex(), new TreeMap<>(topicIds)).toBytes(),
        List.of(),
        0,
        null);
  }

  private Refusal mismatch(Checkpoint checkpoint, String difference) {
    return new Refusal(
        String.format(
            "Load %s has committed %s, but %s. Rerun it as it was; a new --load-id would send"
                + " them again.",
            load.id(), Count.of(checkpoint.orders(), "order"), difference));
  }
}
