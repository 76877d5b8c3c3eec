package dev.orderproducer.load;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a read of the load topic has found of one load.
 *
 * @param checkpoint that of a load of one input, or else {@link Checkpoint#NONE}
 * @param files those of a feed, with the one that was written last at the end
 * @param writes the write that each load's record stems from, by load id
 * @param mayBeStale whether a newer checkpoint may lie behind an open transaction
 */
public record StoredLoad(
    Checkpoint checkpoint,
    Optional<FeedRecord> feed,
    List<FileCheckpoint> files,
    Map<String, Write> writes,
    boolean mayBeStale) {

  public static final StoredLoad NONE =
      new StoredLoad(Checkpoint.NONE, Optional.empty(), List.of(), Map.of(), false);

  /** Tells one write of a record from the next. */
  public record Write(long offset, long timestamp) {}

  public long ordersSent() {
    return checkpoint.coverage().orders()
        + files.stream().mapToLong(file -> file.entry().sent()).sum();
  }

  /** The load's topics, schemas and offsets, for either kind of load. */
  public Checkpoint overview() {
    return feed.map(FeedRecord::asCheckpoint).orElse(checkpoint);
  }
}
