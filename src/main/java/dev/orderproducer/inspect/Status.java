package dev.orderproducer.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.kafka.OpenTransaction;
import dev.orderproducer.store.StoredLoad;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * What {@code status} shows.
 *
 * @param missingTopics those that would be shown by default, and do not exist
 * @param load null unless one was asked about
 */
public record Status(
    List<Partition> partitions,
    List<String> missingTopics,
    List<OpenTransaction> open,
    @Nullable StoredLoad load) {

  /**
   * One partition's offsets.
   *
   * @param stable how far read_committed readers can go
   * @param group the next offset that the group reads, or null if it has none here
   */
  public record Partition(
      TopicPartition name, long start, long stable, long highWatermark, @Nullable Long group) {
    /** How many offsets were deleted before the group read them. */
    public long lost() {
      return Math.max(0, start - requireNonNullElse(group, start));
    }

    /** In offsets, which transaction markers and aborted orders take too. */
    public long lag() {
      return Math.max(0, highWatermark - Math.max(start, requireNonNullElse(group, start)));
    }
  }

  public long lag() {
    return partitions.stream().mapToLong(Partition::lag).sum();
  }
}
