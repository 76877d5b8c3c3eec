package dev.orderproducer.load;

import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * The record of a feed as a whole, which is written again in each of its transactions.
 *
 * @param offsets those of all its files, or null where they are unknown or too many
 */
public record FeedRecord(
    String loadId,
    FeedSettings settings,
    KeyRecords keys,
    @Nullable String time,
    @Nullable List<LoadedOffsets> offsets)
    implements StoredRecord {

  public static FeedRecord beforeFirstCommit(String loadId, SortedMap<String, String> flags) {
    return new FeedRecord(loadId, FeedSettings.of(flags), KeyRecords.NONE, null, List.of());
  }

  public FeedRecord withSettings(FeedSettings other) {
    return new FeedRecord(loadId, other, keys, time, offsets);
  }

  /**
   * Whether two orders count as the same if they differ only in empty objects within their lists.
   * That is right for grouped rows, to which releases up to 0.3.0 added such items. It must also
   * hold for keys that were stored by that rule.
   */
  boolean ignoresEmptyItems() {
    return settings.flags().containsKey("--group-into") || keys.wereHashedWithoutEmptyItems();
  }

  /** The fields that it shares with a checkpoint. It covers no orders of its own. */
  public Checkpoint asCheckpoint() {
    return new Checkpoint(
        loadId,
        Coverage.NONE,
        settings.topicIds(),
        settings.schemas(),
        settings.partitioner(),
        time,
        offsets,
        null);
  }
}
