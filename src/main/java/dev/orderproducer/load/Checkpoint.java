package dev.orderproducer.load;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * How far a load has come in one input.
 *
 * @param topicIds the id of each topic that the orders went to, by name
 * @param partitioner a name or a class; null before version 3
 * @param time when it was written, in ISO 8601; null in version 1
 * @param offsets null where they are unknown or too many
 * @param file the input's base name, or null
 */
public record Checkpoint(
    String loadId,
    Coverage coverage,
    SortedMap<String, String> topicIds,
    SchemaHistory schemas,
    @Nullable String partitioner,
    @Nullable String time,
    @Nullable List<LoadedOffsets> offsets,
    @Nullable String file)
    implements StoredRecord {

  /** What a load has before its first commit. */
  public static final Checkpoint NONE =
      new Checkpoint(
          "",
          Coverage.NONE,
          Collections.emptySortedMap(),
          SchemaHistory.PLAIN,
          null,
          null,
          List.of(),
          null);

  public boolean hasBegun() {
    return !topicIds.isEmpty();
  }

  public EarlierRuns earlierRuns() {
    return new EarlierRuns(loadId, coverage.orders(), topicIds, partitioner, schemas, false);
  }
}
