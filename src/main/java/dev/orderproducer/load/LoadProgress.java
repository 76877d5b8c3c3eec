package dev.orderproducer.load;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.order.Order;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A load's way from its last checkpoint to its goal. */
public final class LoadProgress implements CheckpointWriter {
  private final String loadTopic;
  private final Checkpoint goal;
  private final Map<String, Topic> topics;
  private final Function<Checkpoint, List<Checkpoint>> withOthers;
  private final LoadDigest digest;
  private final SortedMap<String, String> topicIds;
  private @Nullable List<LoadedOffsets> offsets;
  private long mendsLeft;

  /** Takes a resumption that is proven, and what adds any record that goes with a checkpoint. */
  public LoadProgress(
      String loadTopic,
      Resumption from,
      Checkpoint goal,
      Map<String, Topic> topics,
      Function<Checkpoint, List<Checkpoint>> withOthers) {
    this.loadTopic = loadTopic;
    this.goal = goal;
    this.topics = topics;
    this.withOthers = withOthers;
    this.digest = from.digest();
    this.topicIds = new TreeMap<>(from.checkpoint().topicIds());
    this.offsets = goal.offsets();
    this.mendsLeft = from.mends();
  }

  @Override
  public void add(Order order) {
    // The check has digested the mends, each in its place.
    if (mendsLeft-- <= 0) {
      digest.add(order);
    }
    topicIds.putIfAbsent(order.topic(), Topic.UNKNOWN_ID);
  }

  @Override
  public boolean awaitsMend() {
    return mendsLeft > 0;
  }

  @Override
  public List<Order> checkpoint(List<LoadedOffsets> ofTransaction, Instant now) {
    offsets = LoadedOffsets.merge(offsets, ofTransaction);
    topicIds.replaceAll((name, id) -> requireNonNull(topics.get(name)).id());
    Checkpoint next =
        new Checkpoint(
            goal.key(),
            digest.orders(),
            digest.hex(),
            topicIds,
            goal.schemas(),
            goal.partitioner(),
            now.truncatedTo(ChronoUnit.MILLIS).toString(),
            goal.rejected(),
            offsets,
            goal.input().upTo(digest.orders()));
    return withOthers.apply(next).stream()
        .map(checkpoint -> checkpoint.toRecord(loadTopic))
        .toList();
  }
}
