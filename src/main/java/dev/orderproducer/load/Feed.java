package dev.orderproducer.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.order.OrderSource;
import dev.orderproducer.run.StopSignal;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checkpoints of a per-file load, as the earlier files of a run leave them. */
public final class Feed {
  private final Load load;
  private final SortedMap<String, String> flags;
  private final SortedMap<String, String> topicIds;
  private final Map<String, Checkpoint> byKey = new HashMap<>();
  private final Map<String, String> keyByDigest = new HashMap<>();
  private final Map<String, String> keyByName = new HashMap<>();
  private final Map<String, Set<String>> keysByFirst = new HashMap<>();

  /** Those of the loads that 0.2.0's recipe made, which know no first order. */
  private final Set<Long> countsByRecipe = new HashSet<>();

  private final Set<String> afterLeadingGaps = new HashSet<>();
  private @Nullable String partitioner;
  private long lastNumber;

  public Feed(Load load, SortedMap<String, String> flags, Checkpoints.Snapshot stored) {
    this.load = load;
    this.flags = flags;
    this.topicIds = new TreeMap<>(stored.checkpoint().topicIds());
    this.partitioner = stored.checkpoint().partitioner();
    stored.files().stream()
        .filter(file -> file.input().perFile() == null)
        .sorted(Comparator.comparing(this::isOwn))
        .forEach(this::put);
  }

  /** The others are counted, and never overwritten. */
  public boolean isOwn(Checkpoint checkpoint) {
    return checkpoint.id().equals(load.id());
  }

  public String fileOf(Checkpoint checkpoint) {
    return isOwn(checkpoint)
        ? requireNonNull(checkpoint.input().file())
        : checkpoint.id().substring(load.id().length() + 1);
  }

  public void put(Checkpoint checkpoint) {
    Optional.ofNullable(byKey.put(checkpoint.key(), checkpoint))
        .ifPresent(old -> keyByDigest.remove(old.sha256()));
    keyByDigest.put(checkpoint.sha256(), checkpoint.key());
    keyByName.put(fileOf(checkpoint), checkpoint.key());
    checkpoint
        .input()
        .firsts()
        .forEach(
            first ->
                keysByFirst
                    .computeIfAbsent(first, unused -> new HashSet<>())
                    .add(checkpoint.key()));
    requireNonNullElse(checkpoint.input().gaps(), List.<Gap>of()).stream()
        .filter(gap -> gap.orders() == 0)
        .forEach(gap -> afterLeadingGaps.add(gap.next()));
    lastNumber = Math.max(lastNumber, numberOf(checkpoint));
    if (!isOwn(checkpoint)) {
      countsByRecipe.add(checkpoint.orders());
    }
  }

  /** Files that came later have higher ones. */
  public long numberOf(Checkpoint checkpoint) {
    return isOwn(checkpoint)
        ? Long.parseLong(checkpoint.key().substring(load.id().length() + 1))
        : 0;
  }

  /**
   * Takes a file that has a checkpoint's orders. It tells the first order of one that does not know
   * it.
   */
  public void learn(Checkpoint checkpoint, String first, String file, boolean rotates) {
    keysByFirst.computeIfAbsent(first, unused -> new HashSet<>()).add(checkpoint.key());
    if (rotates && !isOwn(checkpoint) && !fileOf(checkpoint).equals(file)) {
      keyByName.remove(fileOf(checkpoint), checkpoint.key());
    }
  }

  public Survey survey(OrderSource file, StopSignal stop) {
    Survey survey = new Survey(countsByRecipe, afterLeadingGaps, stop);
    file.read(survey);
    return survey;
  }

  /** The checkpoint of exactly these orders. */
  public Optional<Checkpoint> of(Survey survey) {
    return Optional.ofNullable(keyByDigest.get(survey.sha256())).map(byKey::get);
  }

  /** Those that share a first order with a file, the longest first. */
  public List<Checkpoint> kin(Survey survey, Collection<String> firsts) {
    return Stream.concat(
            firsts.stream().flatMap(first -> keysByFirst.getOrDefault(first, Set.of()).stream()),
            survey.starts.stream().flatMap(start -> Stream.ofNullable(keyByDigest.get(start))))
        .distinct()
        .map(byKey::get)
        .sorted(Comparator.comparingLong(Checkpoint::orders).reversed())
        .toList();
  }

  /** Those that a file may go on from if its first rows are mends. */
  public List<Checkpoint> kinPastMends(Survey survey) {
    return kin(survey, survey.afterMends);
  }

  /** The newest of that name. */
  public Optional<Checkpoint> named(String file) {
    return Optional.ofNullable(keyByName.get(file)).map(byKey::get);
  }

  /** What a new file goes on from. */
  public Checkpoint start() {
    return partitioner == null ? Checkpoint.NONE : whole(new TreeMap<>());
  }

  /**
   * Only a file of the same name overwrites a checkpoint, so that an original may lie beside its
   * longer copy.
   */
  public String keyFor(String file, Checkpoint earlier) {
    return earlier.orders() > 0 && isOwn(earlier) && fileOf(earlier).equals(file)
        ? earlier.key()
        : load.id() + Checkpoint.FILE_MARK + (lastNumber + 1);
  }

  /** The record of the load as a whole. */
  public Checkpoint record() {
    return whole(topicIds);
  }

  private Checkpoint whole(SortedMap<String, String> topics) {
    return new Checkpoint(
        load.id(),
        0,
        "",
        topics,
        SchemaHistory.PLAIN,
        partitioner,
        null,
        0,
        List.of(),
        new Provenance(null, List.of(), List.of(), flags));
  }
}
