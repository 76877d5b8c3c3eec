package dev.orderproducer.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.order.Order;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A load's way from its last checkpoint on. */
final class LoadProgress implements CheckpointWriter {
  private final Load load;
  private final Map<String, Topic> topics;
  private final SchemaHistory schemas;
  private final String partitioner;
  private final long rejected;
  private final LoadDigest digest;
  private final Set<String> topicsUsed;
  private @Nullable List<LoadedOffsets> offsets;

  LoadProgress(
      Load load,
      Resumption from,
      Map<String, Topic> topics,
      SchemaHistory schemas,
      String partitioner,
      long rejected) {
    this.partitioner = partitioner;
    Checkpoint earlier = from.checkpoint();
    this.load = load;
    this.topics = topics;
    this.schemas = earlier.schemas().followedBy(schemas, earlier.orders());
    this.rejected = rejected;
    this.digest = from.digest();
    this.topicsUsed = new HashSet<>(earlier.topicIds().keySet());
    this.offsets = earlier.offsets();
  }

  @Override
  public void add(Order order) {
    digest.add(order);
    topicsUsed.add(order.topic());
  }

  @Override
  public Optional<Order> checkpoint(List<LoadedOffsets> ofTransaction, Instant now) {
    offsets = LoadedOffsets.merge(offsets, ofTransaction);
    SortedMap<String, String> topicIds = new TreeMap<>();
    topicsUsed.forEach(name -> topicIds.put(name, requireNonNull(topics.get(name)).id()));
    Checkpoint next =
        new Checkpoint(
            load.id(),
            digest.orders(),
            digest.hex(),
            topicIds,
            schemas,
            partitioner,
            now.truncatedTo(ChronoUnit.MILLIS).toString(),
            rejected,
            offsets);
    return Optional.of(
        new Order(load.topic(), load.id().getBytes(UTF_8), next.toBytes(), List.of(), 0, null));
  }
}
