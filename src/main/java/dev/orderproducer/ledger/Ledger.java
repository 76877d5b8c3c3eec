package dev.orderproducer.ledger;

import static java.util.stream.Collectors.toSet;

import dev.orderproducer.problem.FixedFlags;
import dev.orderproducer.problem.Remedy;
import java.util.List;
import java.util.Optional;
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
    @Nullable String time,
    @Nullable List<LoadedOffsets> offsets) {

  public static Ledger empty(String loadId) {
    return new Ledger(
        loadId, Terms.Kind.PLAIN, Settings.NONE, List.of(), StoredKeys.NONE, null, List.of());
  }

  public boolean isFeed() {
    return kind == Terms.Kind.FEED;
  }

  public Ledger with(List<Checkpoint> others) {
    return new Ledger(loadId, kind, settings, others, keys, time, offsets);
  }

  public Ledger with(Settings other) {
    return new Ledger(loadId, kind, other, checkpoints, keys, time, offsets);
  }

  public Ledger with(StoredKeys other) {
    return new Ledger(loadId, kind, settings, checkpoints, other, time, offsets);
  }

  /** The ledger as a run on these terms would store it, before any of its orders. */
  public Ledger under(Terms terms) {
    Flags flags = settings.flags().followedBy(terms.flags()).keptBy(terms.kind());
    return new Ledger(loadId, terms.kind(), settings.with(flags), checkpoints, keys, time, offsets);
  }

  /** The ledger after a commit that has put orders at these offsets. */
  public Ledger committedAt(String now, List<LoadedOffsets> added) {
    return new Ledger(
        loadId,
        kind,
        settings,
        checkpoints,
        keys,
        now,
        added.isEmpty() ? offsets : LoadedOffsets.merge(offsets, added));
  }

  public long ordersSent() {
    return checkpoints.stream().mapToLong(checkpoint -> checkpoint.entry().sent()).sum();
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
    return new EarlierRuns(loadId, orders, settings.topicIds(), settings.schemas(), isFeed());
  }

  /** Other writers' records may lie between the load's own, and cannot be told from them. */
  public boolean mayHaveWritten(String topic, int partition, long offset) {
    return offsets != null
        && offsets.stream().anyMatch(range -> range.includes(topic, partition, offset));
  }

  /** The flags that this run may not give as it does. */
  public List<LoadFlag> flagsChangedBy(Terms terms) {
    return Stream.of(LoadFlag.values())
        .filter(flag -> !accepts(flag, terms.flags().valuesOf(flag)))
        .toList();
  }

  private boolean accepts(LoadFlag flag, Optional<List<String>> values) {
    return settings.flags().valuesOf(flag).equals(values) || flag.mayChange(kind, settings.flags());
  }

  /** The remedies that the load would refuse. */
  public FixedFlags fixedFlags() {
    return new FixedFlags(loadId, this::refuses);
  }

  private boolean refuses(Remedy.Flag remedy) {
    if (remedy.name().equals(OncePer.FLAG)) {
      return settings.closedChoices().contains(OncePer.named(remedy.value().orElseThrow()));
    }
    return kind != Terms.Kind.PLAIN
        && LoadFlag.named(remedy.name())
            .filter(
                flag ->
                    flag.role == LoadFlag.Role.OVERRIDE
                        || !remedy
                            .value()
                            .map(value -> accepts(flag, flag.normalized(List.of(value))))
                            .orElseGet(() -> flag.mayChange(kind, settings.flags())))
            .isPresent();
  }
}
