package dev.orderproducer.plan.feed;

import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.Coverage;
import dev.orderproducer.load.FeedEntry;
import dev.orderproducer.load.FileCheckpoint;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A feed's checkpoints, with the indexes that find those which may concern a file. */
public final class KnownFiles {
  /**
   * Old checkpoints did not store their first order. Those with the same topics and schemas are
   * sought together.
   */
  record WithoutFirstOrder(Checkpoint sample, NavigableSet<Long> lengths) {}

  /** A checkpoint's id is its position here. */
  private final List<KnownFile> files = new ArrayList<>();

  private final Map<String, List<Integer>> byFirstOrder = new HashMap<>();
  private final Map<String, List<Integer>> guardedByPlace = new HashMap<>();
  private final Map<String, List<Integer>> withUnknownGapsOrFirstOrderByDigest = new HashMap<>();

  /** The first orders of checkpoints that may begin below a file's first order. */
  private final Set<String> ordersAfterLeadingGap = new HashSet<>();

  private final Map<List<Object>, WithoutFirstOrder> withoutFirstOrder = new HashMap<>();
  private final List<Integer> withGapsButNoFirstOrder = new ArrayList<>();
  private long shortestPlannedWithLeadingGap = Long.MAX_VALUE;
  private long lastNumber;

  private final boolean runComparesKeys;

  private KnownFiles(boolean runComparesKeys) {
    this.runComparesKeys = runComparesKeys;
  }

  public static KnownFiles of(List<FileCheckpoint> stored, boolean runComparesKeys) {
    KnownFiles known = new KnownFiles(runComparesKeys);
    stored.forEach(file -> known.add(KnownFile.of(file)));
    return known;
  }

  public KnownFile get(int id) {
    return files.get(id);
  }

  /** Whether this run knows some of the checkpoint's orders only by their place in a file. */
  boolean needsGuards(KnownFile file) {
    return file.lacksKeys() || !runComparesKeys;
  }

  public Stream<KnownFile> all() {
    return files.stream();
  }

  public long nextNumber() {
    return lastNumber + 1;
  }

  public void add(KnownFile file) {
    int id = files.size();
    files.add(file);
    indexEntry(id);
    Coverage coverage = file.coverage();
    if (needsGuards(file)) {
      index(guardedByPlace, file.pathOrName(), id);
    }
    if (coverage.hasUnknownGaps() || file.entry().firstOrders().isEmpty()) {
      index(withUnknownGapsOrFirstOrderByDigest, coverage.sha256(), id);
    }
    if (file.entry().firstOrders().isEmpty()) {
      addWithoutFirstOrder(id);
    } else if (coverage.mayStartWithReject()) {
      ordersAfterLeadingGap.addAll(file.entry().firstOrders());
      if (!file.isStored()) {
        shortestPlannedWithLeadingGap = Math.min(shortestPlannedWithLeadingGap, coverage.orders());
      }
    }
  }

  private void addWithoutFirstOrder(int id) {
    Checkpoint stored = get(id).stored();
    if (!stored.coverage().knownGaps().isEmpty()) {
      withGapsButNoFirstOrder.add(id);
      return;
    }
    List<Object> judgedAlike =
        stored.coverage().hasUnknownGaps()
            ? List.of(stored.topicIds().keySet(), stored.schemas())
            : List.of(stored.topicIds().keySet());
    withoutFirstOrder
        .computeIfAbsent(judgedAlike, unused -> new WithoutFirstOrder(stored, new TreeSet<>()))
        .lengths()
        .add(stored.coverage().orders());
  }

  public void replaceEntry(int id, FeedEntry entry) {
    files.set(id, get(id).with(entry));
    indexEntry(id);
  }

  private void indexEntry(int id) {
    FeedEntry entry = get(id).entry();
    entry.firstOrders().forEach(first -> index(byFirstOrder, first, id));
    lastNumber = Math.max(lastNumber, entry.number());
  }

  /** Nearly every key has one id, so the lists are immutable ones, which take the least room. */
  private static void index(Map<String, List<Integer>> index, String key, int id) {
    index.merge(
        key,
        List.of(id),
        (ids, more) -> Stream.concat(ids.stream(), more.stream()).distinct().toList());
  }

  /** The ids of the checkpoints whose first order this is, or was. */
  List<Integer> withFirstOrder(String shortDigest) {
    return byFirstOrder.getOrDefault(shortDigest, List.of());
  }

  List<Integer> guardedAt(FileFacts file) {
    return Stream.of(file.path(), file.name())
        .flatMap(place -> guardedByPlace.getOrDefault(place, List.of()).stream())
        .toList();
  }

  List<Integer> withUnknownGapsOrFirstOrder(String sha256) {
    return withUnknownGapsOrFirstOrderByDigest.getOrDefault(sha256, List.of());
  }

  Set<String> ordersAfterLeadingGap() {
    return ordersAfterLeadingGap;
  }

  Collection<WithoutFirstOrder> withoutFirstOrder() {
    return withoutFirstOrder.values();
  }

  List<Integer> withGapsButNoFirstOrder() {
    return withGapsButNoFirstOrder;
  }

  /**
   * Whether a file that was surveyed against the stored checkpoints may start with one of this
   * run's.
   */
  public boolean mayStartWithUnstored(FileFacts file) {
    return shortestPlannedWithLeadingGap <= file.orders()
        || withFirstOrder(file.firstOrder()).stream()
            .map(this::get)
            .anyMatch(known -> !known.isStored() && known.coverage().orders() <= file.orders());
  }
}
