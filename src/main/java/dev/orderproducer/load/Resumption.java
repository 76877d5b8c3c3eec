package dev.orderproducer.load;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.WireFormat;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.apache.kafka.common.Uuid;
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
  private final Set<String> topicsUsed = new HashSet<>();
  private SchemaHistory encoding = SchemaHistory.PLAIN;
  private @Nullable List<LoadedOffsets> offsets;
  private long rejected;
  private long orders;
  private long skipped;

  /** Refuses at once what can be told without reading the input again. */
  public Resumption(
      Load load, Optional<Checkpoint> checkpoint, long inputOrders, Map<String, Topic> topics) {
    this.load = load;
    this.earlier = checkpoint.orElse(null);
    this.topics = topics;
    this.offsets = checkpoint.orElse(Checkpoint.NONE).offsets();
    if (earlier != null) {
      Mismatch mismatch = new Mismatch(load, earlier);
      if (inputOrders > 0) {
        earlier.topicIds().forEach((name, id) -> requireSameTopic(name, id, mismatch));
      }
      if (inputOrders < earlier.orders()) {
        throw mismatch.fewerOrders(inputOrders);
      }
    }
  }

  private void requireSameTopic(String name, String id, Mismatch mismatch) {
    Topic topic = topics.get(name);
    if (topic == null) {
      throw mismatch.otherTopic(name);
    }
    if (!topic.exists() || (isKnown(id) && isKnown(topic.id()) && !topic.id().equals(id))) {
      throw mismatch.topicGone(name, topic.exists());
    }
  }

  /** Checkpoints of release 0.1.0 hold the zero id where the cluster had none. */
  private static boolean isKnown(String id) {
    return !id.equals(Topic.UNKNOWN_ID) && !id.equals(Uuid.ZERO_UUID.toString());
  }

  /** Without ids, a topic that was replaced shows only by having too few offsets for the orders. */
  public void requireRoomForEarlierOrders(ToLongFunction<Topic> offsetsUsed) {
    if (earlier == null) {
      return;
    }
    List<Topic> used =
        earlier.topicIds().keySet().stream().map(name -> requireNonNull(topics.get(name))).toList();
    boolean proven =
        earlier.topicIds().values().stream().allMatch(Resumption::isKnown)
            && used.stream().allMatch(topic -> isKnown(topic.id()));
    if (!proven && used.stream().mapToLong(offsetsUsed).sum() < earlier.orders()) {
      throw new Mismatch(load, earlier)
          .topicGone(String.join(" or ", earlier.topicIds().keySet()), true);
    }
  }

  /** Takes this run's encoding, and refuses one that does not go with the earlier orders'. */
  public void encodeAs(SchemaHistory now) {
    if (earlier == null) {
      encoding = SchemaHistory.PLAIN.followedBy(now, 0);
      return;
    }
    Mismatch mismatch = new Mismatch(load, earlier);
    for (String topic : earlier.topicIds().keySet()) {
      mismatch.requireSameKind(topic, WireFormat.Part.VALUE, now);
      mismatch.requireSameKind(topic, WireFormat.Part.KEY, now);
    }
    mismatch.requireSameFlags(now.flags());
    encoding = earlier.schemas().followedBy(now, earlier.orders());
  }

  /** Takes how many of the input's rows this run has set aside. */
  public void rejected(long rows) {
    rejected = rows;
  }

  /** Takes the input's next order, as it was read. */
  public void add(Order order) {
    digest.add(order);
    orders++;
    topicsUsed.add(order.topic());
    if (earlier != null && orders == earlier.orders()) {
      if (!digest.hex().equals(earlier.sha256())) {
        throw new Mismatch(load, earlier).otherOrders();
      }
      skipped = orders;
    }
  }

  /** Whether the input's next order is one that an earlier run committed. */
  public boolean isBehindCheckpoint() {
    return earlier != null && orders < earlier.orders();
  }

  /** The orders that are proven to be committed by earlier runs. */
  public long skipped() {
    return skipped;
  }

  /** The record that must be committed with the orders so far. */
  public Order checkpoint(List<LoadedOffsets> ofTransaction, Instant now) {
    offsets = LoadedOffsets.merge(offsets, ofTransaction);
    SortedMap<String, String> topicIds = new TreeMap<>();
    topicsUsed.forEach(name -> topicIds.put(name, requireNonNull(topics.get(name)).id()));
    return new Order(
        load.topic(),
        load.key(),
        new Checkpoint(
                orders,
                digest.hex(),
                topicIds,
                encoding,
                now.truncatedTo(ChronoUnit.MILLIS).toString(),
                rejected,
                offsets)
            .toBytes(),
        List.of(),
        0,
        null);
  }
}
