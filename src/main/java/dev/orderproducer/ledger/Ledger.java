package dev.orderproducer.ledger;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a load has committed. A load of one input has one checkpoint, a feed has one for each
 * file, and a run that is no load has none.
 *
 * @param checkpoints with the one that was written last at the end
 * @param time that of the last commit, in ISO 8601, or null if it is unknown
 * @param offsets null where they are unknown or too many
 */
public record Ledger(
    String loadId,
    Terms.Kind kind,
    Settings settings,
    List<Checkpoint> checkpoints,
    StoredKeys keys,
    FeedHistory history,
    @Nullable String time,
    @Nullable List<LoadedOffsets> offsets) {

  public static Ledger empty(String loadId) {
    return new Ledger(
        loadId,
        Terms.Kind.PLAIN,
        Settings.NONE,
        List.of(),
        StoredKeys.NONE,
        FeedHistory.NONE,
        null,
        List.of());
  }

  public boolean isEmpty() {
    return checkpoints.isEmpty() && keys.count() == 0;
  }

  public boolean isFeed() {
    return kind == Terms.Kind.FEED;
  }

  public Ledger with(List<Checkpoint> others) {
    return new Ledger(loadId, kind, settings, others, keys, history, time, offsets);
  }

  public Ledger with(Settings other) {
    return new Ledger(loadId, kind, other, checkpoints, keys, history, time, offsets);
  }

  public Ledger with(StoredKeys other) {
    return new Ledger(loadId, kind, settings, checkpoints, other, history, time, offsets);
  }

  public Ledger with(FeedHistory other) {
    return new Ledger(loadId, kind, settings, checkpoints, keys, other, time, offsets);
  }

  /** The ledger as a run on these terms would store it, before any of its orders. */
  public Ledger under(Terms terms) {
    FlagChanges changes = new FlagChanges(this, terms);
    OncePer choice = terms.oncePer();
    FeedHistory next =
        history.withOnlyTombstones(
            changes.deletesRows() && (!isFeed() || history.onlyTombstones()));
    if (changes.readsRowsAnew()) {
      long highest = checkpoints.stream().mapToLong(old -> old.entry().number()).max().orElse(0);
      next =
          next.withFlagsFrom(highest + 1)
              .closing(other -> other != choice && other.leeway.needsRowsAsTheyWere());
    }
    // No checkpoint knows the files from here on, and a key may have had several values.
    if (!terms.usesCheckpoints()) {
      next = next.closing(other -> other != choice);
    }
    return new Ledger(
        loadId,
        terms.kind(),
        settings.with(changes.toStore()),
        checkpoints,
        terms.usesCheckpoints() ? keys : keys.inSequenceFromNow(),
        next,
        time,
        offsets);
  }

  /** The ledger after a commit that has put orders at these offsets. */
  public Ledger committedAt(String now, List<LoadedOffsets> added) {
    return new Ledger(
        loadId,
        kind,
        settings,
        checkpoints,
        keys,
        history,
        now,
        added.isEmpty() ? offsets : LoadedOffsets.merge(offsets, added));
  }

  public long ordersSent() {
    return history.sent()
        + checkpoints.stream().mapToLong(checkpoint -> checkpoint.entry().sent()).sum();
  }

  /** Whether the feed knows some of its own orders only by their place in a file. */
  public boolean lacksKeys() {
    return checkpoints.stream()
        .anyMatch(file -> file.entry().isNumbered() && file.entry().withoutKeys() > 0);
  }

  /** The checkpoints of other loads that this one takes over with its next commit. */
  public Stream<Checkpoint> takenOver() {
    return checkpoints.stream()
        .filter(other -> other.entry().isNumbered() && !other.loadId().equals(loadId));
  }

  /** The digests of the separate loads that the feed has taken over. */
  public Set<String> adoptedDigests() {
    return checkpoints.stream()
        .flatMap(file -> Stream.ofNullable(file.entry().adopted()))
        .collect(toSet());
  }

  public EarlierRuns earlierRuns() {
    long orders = ordersSent() + takenOver().mapToLong(other -> other.coverage().orders()).sum();
    EarlierRuns.Values values =
        history.onlyTombstones()
            ? EarlierRuns.Values.NOT_YET_SENT
            : isFeed()
                ? EarlierRuns.Values.FOLLOW_THEIR_SUBJECT
                : EarlierRuns.Values.KEEP_THEIR_SCHEMA;
    return new EarlierRuns(loadId, orders, settings.topicIds(), settings.schemas(), values);
  }

  /** Other writers' records may lie between the load's own, and cannot be told from them. */
  public boolean mayHaveWritten(String topic, int partition, long offset) {
    return offsets != null
        && offsets.stream().anyMatch(range -> range.includes(topic, partition, offset));
  }
}
