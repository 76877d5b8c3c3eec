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
