package dev.orderproducer.guard;

import static java.util.stream.Collectors.toSet;

import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Checkpoints;
import dev.orderproducer.ledger.Prefix;
import dev.orderproducer.ledger.Survey;
import dev.orderproducer.ledger.Terms;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds a checkpoint without keys whose orders a file may repeat. It reads nothing. */
record Conflicts(Checkpoints known, Terms terms, MatchedInput file) {
  record Conflict(Checkpoint with, Reason reason) {}

  /** What ties a file to a checkpoint that it does not continue. */
  enum Reason {
    SAME_FIRST_ORDER,
    SAME_PATH,
    /** The file continues one checkpoint, and among its new orders is the first of another. */
    HOLDS_ANOTHER_FILE,
    /** Its first rows would pass for the mends of another file, which is still named itself. */
    MAY_BE_MENDED_COPY
  }

  /** The arguments are short digests, of orders that a schema and the topic have accepted. */
  Optional<Conflict> find(String firstGoodOrder, Set<String> mends) {
    return file.match()
        .prefix()
        .flatMap(start -> anotherFileAmongNewOrders(start, mends))
        .map(other -> new Conflict(other, Reason.HOLDS_ANOTHER_FILE))
        .or(() -> longestNotContinued(firstGoodOrder));
  }

  /**
   * A file shares neither its path nor its first order with a checkpoint that began with a reject.
   */
  Optional<Conflict> findDoubtfulCopy(String firstGoodOrder, List<MatchedInput> inputs) {
    return file.match()
        .prefix()
        .map(Prefix::checkpoint)
        .filter(
            start ->
                mayBeRepeated(start)
                    && !start.entry().firstOrders().isEmpty()
                    && !start.entry().firstOrders().contains(firstGoodOrder)
                    && !start.entry().standsAt(file.source()))
        .filter(
            start ->
                inputs.stream()
                    .anyMatch(
                        other ->
                            start.entry().standsAt(other.source())
                                && (start.isPlanned()
                                    || other
                                        .match()
                                        .prefix()
                                        .map(Prefix::checkpoint)
                                        .equals(Optional.of(start)))))
        .map(start -> new Conflict(start, Reason.MAY_BE_MENDED_COPY));
  }

  /** An order's topic is part of it, so a checkpoint of other topics has none of the file's. */
  private boolean mayBeRepeated(Checkpoint checkpoint) {
    return (known.ordersWithoutKeys(checkpoint) > 0 || !terms.oncePer().comparesKeys())
        && !Collections.disjoint(checkpoint.topicIds().keySet(), file.match().survey().topics());
  }

  private Optional<Checkpoint> anotherFileAmongNewOrders(Prefix start, Set<String> mends) {
    return Stream.concat(
            mends.stream().flatMap(mend -> known.withFirstOrder(mend).stream()),
            file.match().survey().prefixes().stream()
                .filter(prefix -> !prefix.firstOrder().equals(start.firstOrder()))
                .map(Prefix::checkpoint))
        .filter(other -> mayBeRepeated(other) && !other.entry().isRelatedTo(start.entry()))
        .findFirst();
  }

  private Optional<Conflict> longestNotContinued(String firstGoodOrder) {
    Survey survey = file.match().survey();
    Stream<Checkpoint> withSameStart =
        Stream.concat(
            // A mend in the first row hides the order that was first when the file was loaded.
            Stream.concat(
                    Stream.of(survey.firstOrder(), firstGoodOrder),
                    survey.prefixes().stream().map(Prefix::firstOrder))
                .flatMap(first -> known.withFirstOrder(first).stream()),
            survey.firstOrdersOfOthers().stream()
                .flatMap(order -> known.withFirstOrder(order).stream())
                .filter(other -> other.coverage().mayStartWithReject()));
    Stream<Checkpoint> withSamePath =
        known.at(file.source()).stream()
            .filter(other -> !terms.growing() || isKnownOnlyByName(other));
    Set<Checkpoint> continued = survey.prefixes().stream().map(Prefix::checkpoint).collect(toSet());
    return Stream.concat(
            withSameStart.map(other -> new Conflict(other, Reason.SAME_FIRST_ORDER)),
            withSamePath.map(other -> new Conflict(other, Reason.SAME_PATH)))
        .filter(conflict -> mayBeRepeated(conflict.with()))
        .max(
            Comparator.<Conflict>comparingLong(conflict -> conflict.with().coverage().orders())
                .thenComparing(conflict -> continued.contains(conflict.with())))
        .filter(longest -> !continued.contains(longest.with()));
  }

  /**
   * A rotation gives a path to a new file, so under {@code --growing} only the first order counts.
   * A checkpoint that knows none keeps its name as a guard, until the feed has one of its own by
   * that name.
   */
  private boolean isKnownOnlyByName(Checkpoint checkpoint) {
    return !checkpoint.entry().isNumbered()
        && known.at(file.source()).stream().noneMatch(other -> other.entry().isNumbered());
  }
}
