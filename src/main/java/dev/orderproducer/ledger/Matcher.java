package dev.orderproducer.ledger;

import static java.util.stream.Collectors.groupingBy;

import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Finds the checkpoints whose orders an input starts with, in one read. It reports no problem. */
public final class Matcher implements OrderSink {
  private final Checkpoints known;
  private final RejectFinder rejectFinder;
  private final Consumer<Order> unclaimed;
  private final StopSignal stop;
  private final List<Trail> trails = new ArrayList<>();
  private final Trail.Findings found = new Trail.Findings(new ArrayList<>(), new ArrayList<>());
  private final Set<String> startedAt = new HashSet<>();
  private final Set<String> firstOrdersOfOthers = new HashSet<>();
  private final Set<String> topics = new HashSet<>();
  private String firstOrder = "";
  private Shape shape = Shape.UNKNOWN;
  private long orders;
  private long claimed;
  private boolean everyRowIsAnOrder = true;

  private Matcher(
      Checkpoints known, RejectFinder rejectFinder, Consumer<Order> unclaimed, StopSignal stop) {
    this.known = known;
    this.rejectFinder = rejectFinder;
    this.unclaimed = unclaimed;
    this.stop = stop;
  }

  public static Match match(
      OrderSource input, Checkpoints known, RejectFinder rejectFinder, StopSignal stop) {
    return match(input, known, rejectFinder, order -> {}, stop);
  }

  /**
   * Holds an input against the checkpoints.
   *
   * @param unclaimed gets each order that stands where no checkpoint has one
   */
  public static Match match(
      OrderSource input,
      Checkpoints known,
      RejectFinder rejectFinder,
      Consumer<Order> unclaimed,
      StopSignal stop) {
    Matcher matcher = new Matcher(known, rejectFinder, unclaimed, stop);
    input.read(matcher);
    return matcher.result(input);
  }

  @Override
  public void order(Order order, Row row) {
    stop.check();
    Trail.Step step = new Trail.Step(order, row, orders++);
    topics.add(order.topic());
    if (step.position == 0) {
      firstOrder = step.shortDigest();
      shape = Shape.of(order, row);
      start(known.thatMayStartWith(firstOrder, order.topic()));
    } else if (known.anyMayStartWithReject()) {
      startBelowFirstOrder(step);
    }
    if (follow(step)) {
      claimed++;
    } else {
      unclaimed.accept(order);
    }
  }

  @Override
  public boolean isSlow() {
    return true;
  }

  @Override
  public void problem(Place place, Complaint what) {
    stop.check();
    everyRowIsAnOrder = false;
  }

  /** The orders above may be the mends of a checkpoint's first rows. */
  private void startBelowFirstOrder(Trail.Step step) {
    String digest = step.shortDigest();
    List<Checkpoint> candidates =
        known.withFirstOrder(digest).stream()
            .filter(checkpoint -> checkpoint.coverage().mayStartWithReject())
            .toList();
    if (candidates.isEmpty() || digest.equals(firstOrder) || !startedAt.add(digest)) {
      return;
    }
    if (candidates.stream()
        .map(Checkpoint::coverage)
        .anyMatch(coverage -> coverage.hasUnknownGaps() || step.position <= coverage.rejected())) {
      firstOrdersOfOthers.add(digest);
    }
    start(candidates);
  }

  /**
   * A checkpoint that does not know its gaps is followed twice. Its rejects may be gone or
   * unreadable, or they may still be there as orders that its runs refused.
   */
  private void start(List<Checkpoint> candidates) {
    if (!candidates.isEmpty()) {
      trails.add(new Trail(candidates));
    }
    candidates.stream()
        .filter(checkpoint -> checkpoint.coverage().hasUnknownGaps())
        .collect(groupingBy(alike -> List.of(alike.topicIds().keySet(), alike.schemas())))
        .values()
        .forEach(judgedAlike -> trails.add(new Trail(judgedAlike).skippingRejects(rejectFinder)));
  }

  private boolean follow(Trail.Step step) {
    if (trails.isEmpty()) {
      return false;
    }
    boolean isClaimed = false;
    for (Trail trail : trails) {
      isClaimed |= trail.take(step, found);
    }
    trails.removeIf(Trail::hasEnded);
    if (!found.branches().isEmpty()) {
      trails.addAll(found.branches());
      found.branches().clear();
    }
    return isClaimed;
  }

  private Match result(OrderSource input) {
    Comparator<Prefix> byLength =
        Comparator.comparingLong(Prefix::orders)
            .thenComparing(prefix -> !prefix.checkpoint().isPlanned())
            .thenComparing(prefix -> prefix.entry().standsAt(input));
    Optional<Prefix> committed =
        found.prefixes().stream().filter(prefix -> !prefix.checkpoint().isPlanned()).max(byLength);
    // A planned checkpoint that took a committed order for a mend would have it sent again.
    Positions sent = committed.map(Prefix::covered).orElse(Positions.NONE);
    List<Prefix> prefixes =
        found.prefixes().stream()
            .filter(
                prefix -> !prefix.checkpoint().isPlanned() || prefix.covered().containsAll(sent))
            .toList();
    Survey survey =
        new Survey(
            orders,
            claimed,
            everyRowIsAnOrder,
            shape,
            firstOrder,
            Set.copyOf(firstOrdersOfOthers),
            Set.copyOf(topics),
            prefixes);
    if (prefixes.isEmpty()) {
      return known
          .ofOneInput()
          .<Match>map(only -> new Match.Differs(survey, only))
          .orElse(new Match.New(survey));
    }
    Prefix start = Collections.max(prefixes, byLength);
    return everyRowIsAnOrder && orders == start.orders()
        ? new Match.Loaded(survey, start, committed)
        : new Match.Continues(survey, start, committed);
  }
}
