package dev.orderproducer.plan.feed;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides which checkpoint a file goes on from. It reads nothing. */
public final class Matching {
  private Matching() {}

  /**
   * A file goes on from the longest checkpoint whose orders it starts with, under whatever name.
   */
  public static Optional<Prefix> longestPrefix(FileFacts file, KnownFiles known) {
    return file.prefixes().stream()
        .max(
            Comparator.<Prefix>comparingLong(prefix -> prefix.coverage().orders())
                .thenComparing(prefix -> known.get(prefix.id()).isStored())
                .thenComparing(prefix -> known.get(prefix.id()).standsAt(file)));
  }

  /**
   * Without keys, a file that shares a loaded file's path or first order must continue it, or it
   * could repeat its orders.
   */
  public static Optional<Conflict> conflict(
      FileFacts file, GoodOrders good, KnownFiles known, boolean growing) {
    if (!good.anyIsNew()) {
      return Optional.empty();
    }
    return longestPrefix(file, known)
        .filter(prefix -> !file.isExactly(prefix))
        .flatMap(prefix -> anotherFileAmongNewOrders(file, prefix, good, known))
        .map(other -> new Conflict(other, Conflict.Reason.HOLDS_ANOTHER_FILE))
        .or(() -> longestNotContinued(file, good, known, growing));
  }

  private static Optional<KnownFile> anotherFileAmongNewOrders(
      FileFacts file, Prefix longest, GoodOrders good, KnownFiles known) {
    KnownFile continued = known.get(longest.id());
    return Stream.concat(
            good.mendsThatAreFirstOrders().stream()
                .flatMap(mend -> known.withFirstOrder(mend).stream()),
            file.prefixes().stream()
                .filter(prefix -> !prefix.firstOrder().equals(longest.firstOrder()))
                .map(Prefix::id))
        .map(known::get)
        .filter(other -> known.needsGuards(other) && !other.isRelatedTo(continued))
        .findFirst();
  }

  private static Optional<Conflict> longestNotContinued(
      FileFacts file, GoodOrders good, KnownFiles known, boolean growing) {
    Map<Integer, Conflict.Reason> heldTo = new LinkedHashMap<>();
    known.guardedAt(file).stream()
        .filter(id -> !growing || isKnownOnlyByName(known.get(id), known))
        .forEach(id -> heldTo.put(id, Conflict.Reason.SAME_PATH));
    Stream.concat(
            // A mend in the first row hides the order that was first when the file was loaded.
            Stream.concat(
                    Stream.of(file.firstOrder(), good.first()),
                    file.prefixes().stream().map(Prefix::firstOrder))
                .flatMap(first -> known.withFirstOrder(first).stream()),
            file.firstOrdersOfOthers().stream()
                .flatMap(order -> known.withFirstOrder(order).stream())
                .filter(id -> known.get(id).coverage().mayStartWithReject()))
        .forEach(id -> heldTo.put(id, Conflict.Reason.SAME_FIRST_ORDER));
    heldTo.keySet().removeIf(id -> !known.needsGuards(known.get(id)));

    Set<Integer> continued = file.prefixes().stream().map(Prefix::id).collect(toSet());
    return heldTo.keySet().stream()
        .max(
            Comparator.<Integer>comparingLong(id -> known.get(id).coverage().orders())
                .thenComparing(continued::contains))
        .filter(longest -> !continued.contains(longest))
        .map(longest -> new Conflict(known.get(longest), requireNonNull(heldTo.get(longest))));
  }

  /**
   * A rotation gives a path to a new file, so under {@code --growing} only the first order counts.
   * A checkpoint that knows none keeps its name as a guard, until the feed has one of its own by
   * that name.
   */
  private static boolean isKnownOnlyByName(KnownFile file, KnownFiles known) {
    return file.entry().firstOrders().isEmpty()
        && known
            .all()
            .noneMatch(other -> other.entry().isNumbered() && other.name().equals(file.name()));
  }
}
