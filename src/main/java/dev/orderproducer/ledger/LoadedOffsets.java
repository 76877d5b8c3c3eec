package dev.orderproducer.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.json.JsonObject;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a load's orders lie in one partition, among other producers' orders and Kafka's markers.
 *
 * @param first null if the load began without keeping offsets
 */
public record LoadedOffsets(String topic, int partition, @Nullable Long first, long last) {
  /** More would make a checkpoint, which every transaction writes, too large. */
  public static final int MAX_PARTITIONS = 1000;

  /** Adds a transaction's offsets to those before it. Null stands for unknown, in and out. */
  public static @Nullable List<LoadedOffsets> merge(
      @Nullable List<LoadedOffsets> before, List<LoadedOffsets> added) {
    boolean fromTheStart =
        before != null && before.stream().allMatch(offsets -> offsets.first() != null);
    Map<LoadedOffsets, LoadedOffsets> all =
        new TreeMap<>(
            Comparator.comparing(LoadedOffsets::topic).thenComparing(LoadedOffsets::partition));
    requireNonNullElse(before, List.<LoadedOffsets>of())
        .forEach(offsets -> all.put(offsets, offsets));
    for (LoadedOffsets next : added) {
      all.put(
          next,
          new LoadedOffsets(
              next.topic(),
              next.partition(),
              fromTheStart ? all.getOrDefault(next, next).first() : null,
              next.last()));
    }
    return all.size() > MAX_PARTITIONS ? null : List.copyOf(all.values());
  }

  boolean includes(String otherTopic, int otherPartition, long offset) {
    return topic.equals(otherTopic)
        && partition == otherPartition
        && offset >= requireNonNullElse(first, 0L)
        && offset <= last;
  }

  public JsonObject toJson() {
    return new JsonObject()
        .with("topic", topic)
        .with("partition", partition)
        .with("firstOffset", first)
        .with("lastOffset", last);
  }

  public static LoadedOffsets of(JsonObject json) {
    return new LoadedOffsets(
        json.text("topic").orElse(""),
        json.wholeNumber("partition").orElse(0L).intValue(),
        json.wholeNumber("firstOffset").orElse(null),
        json.wholeNumber("lastOffset").orElse(0L));
  }
}
