package dev.orderproducer.ledger;

import dev.orderproducer.order.OrderSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A ledger's checkpoints during one run, with the indexes that find those which may concern an
 * input. It also takes those that the run plans, since a later input may be an earlier one's copy.
 */
public final class Checkpoints {
  private final Ledger ledger;
  private final Map<String, List<Checkpoint>> byFirstOrder = new HashMap<>();
  private final List<Checkpoint> withoutFirstOrder = new ArrayList<>();

  /** It has only the paths and names of the run's inputs, so that old files take no room here. */
  private final Map<String, List<Checkpoint>> byPlace = new HashMap<>();

  private final Set<Long> withKeysAdded = new HashSet<>();
  private boolean anyMayStartWithReject;
  private long shortestPlannedWithLeadingGap = Long.MAX_VALUE;
  private long highestNumber;
  private long highestPlannedNumber;

  public Checkpoints(Ledger ledger, List<OrderSource> inputs) {
    this.ledger = ledger;
    inputs.stream()
        .flatMap(Checkpoints::placesOf)
        .forEach(place -> byPlace.put(place, new ArrayList<>(1)));
    ledger.checkpoints().forEach(this::add);
  }

  private static Stream<String> placesOf(OrderSource input) {
    return Stream.concat(
        input.path().map(Path::toString).stream(), Stream.ofNullable(input.fileName()));
  }

  public void add(Checkpoint checkpoint) {
    Entry entry = checkpoint.entry();
    highestNumber = Math.max(highestNumber, entry.number());
    byPlace.getOrDefault(entry.pathOrName(), new ArrayList<>()).add(checkpoint);
    for (String first : entry.firstOrders()) {
      byFirstOrder.computeIfAbsent(first, unused -> new ArrayList<>(1)).add(checkpoint);
      anyMayStartWithReject |= checkpoint.coverage().mayStartWithReject();
    }
    if (entry.firstOrders().isEmpty() && entry.isNumbered()) {
      withoutFirstOrder.add(checkpoint);
    }
    if (checkpoint.isPlanned()) {
      highestPlannedNumber = Math.max(highestPlannedNumber, entry.number());
      if (checkpoint.coverage().mayStartWithReject()) {
        shortestPlannedWithLeadingGap =
            Math.min(shortestPlannedWithLeadingGap, checkpoint.coverage().orders());
      }
    }
  }

  public long nextNumber() {
    return highestNumber + 1;
  }

  /** It is 0 until the run has planned a checkpoint. */
  public long highestPlannedNumber() {
    return highestPlannedNumber;
  }

  /** Notes that the run stores the keys which this checkpoint lacks. */
  public void addKeysOf(Checkpoint checkpoint) {
    withKeysAdded.add(checkpoint.entry().number());
  }

  /** How many of its orders will be known only by their place in a file. */
  public long ordersWithoutKeys(Checkpoint checkpoint) {
    return withKeysAdded.contains(checkpoint.entry().number())
        ? 0
        : checkpoint.entry().withoutKeys();
  }

  /** The checkpoints whose first order this is, or was. */
  public List<Checkpoint> withFirstOrder(String shortDigest) {
    return byFirstOrder.getOrDefault(shortDigest, List.of());
  }

  /** The checkpoints that stand at the path of one of the run's inputs. */
  public List<Checkpoint> at(OrderSource input) {
    return placesOf(input)
        .flatMap(place -> byPlace.getOrDefault(place, List.of()).stream())
        .toList();
  }

  /**
   * A checkpoint that does not know its gaps no longer matches once its rejects are mended. A file
   * at its path that still has its first order is then its successor, and has the rejects that are
   * left.
   */
  public List<Checkpoint> mendedBeyondMatching(OrderSource input, Survey survey) {
    return at(input).stream()
        .filter(old -> old.coverage().hasUnknownGaps())
        .filter(
            old ->
                old.entry().firstOrders().stream()
                    .anyMatch(
                        first ->
                            first.equals(survey.firstOrder())
                                || survey.firstOrdersOfOthers().contains(first)))
        .toList();
  }

  /** Whether an input that was matched before this run planned anything may now match further. */
  public boolean anyPlannedMayStart(Survey input) {
    return shortestPlannedWithLeadingGap <= input.orders()
        || withFirstOrder(input.firstOrder()).stream()
            .anyMatch(known -> known.isPlanned() && known.coverage().orders() <= input.orders());
  }

  List<Checkpoint> thatMayStartWith(String shortDigest, String topic) {
    return Stream.concat(
            withFirstOrder(shortDigest).stream(),
            withoutFirstOrder.stream()
                .filter(known -> ofOneInput().isPresent() || known.topicIds().containsKey(topic)))
        .toList();
  }

  boolean anyMayStartWithReject() {
    return anyMayStartWithReject;
  }

  /** The checkpoint of a load of one input, which takes no input but one that starts with it. */
  Optional<Checkpoint> ofOneInput() {
    return ledger.kind() == Terms.Kind.ONE_INPUT
        ? Optional.of(ledger.checkpoints().get(0))
        : Optional.empty();
  }
}
