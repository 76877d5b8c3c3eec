package dev.orderproducer.plan.feed;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.Coverage;
import dev.orderproducer.load.GapFinder;
import dev.orderproducer.load.LoadDigest;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One read of a file that finds the checkpoints whose orders it starts with. It reports no problem.
 */
public final class Survey implements OrderSink {
  private final KnownFiles known;
  private final Function<Checkpoint, GapFinder.Judge> judges;
  private final Consumer<Order> surelyNew;
  private final StopSignal stop;
  private final List<PrefixMatcher> matchers = new ArrayList<>();
  private final List<PrefixMatcher> branches = new ArrayList<>();
  private final List<GapFinder> gapFinders = new ArrayList<>();
  private final List<Prefix> prefixes = new ArrayList<>();
  private final Set<String> startedAt = new HashSet<>();
  private final Set<String> firstOrdersOfOthers = new HashSet<>();
  private final Set<String> topics = new HashSet<>();
  private final Supplier<String> digestOfCurrent = this::digestOfCurrent;
  private @Nullable Order current;
  private @Nullable String currentDigest;
  private String firstOrder = "";
  private long orders;
  private long possiblyCovered;
  private boolean everyRowIsAnOrder = true;

  /**
   * Prepares the read of one file.
   *
   * @param judges gives the judge for a checkpoint that does not know its gaps
   * @param surelyNew gets each order that no checkpoint can cover
   */
  public Survey(
      KnownFiles known,
      Function<Checkpoint, GapFinder.Judge> judges,
      Consumer<Order> surelyNew,
      StopSignal stop) {
    this.known = known;
    this.judges = judges;
    this.surelyNew = surelyNew;
    this.stop = stop;
  }

  public FileFacts read(OrderSource file) {
    file.read(this);
    for (GapFinder finder : gapFinders) {
      finder.digests().stream()
          .flatMap(sha256 -> known.withUnknownGapsOrFirstOrder(sha256).stream())
          .filter(id -> prefixes.stream().noneMatch(found -> found.id() == id))
          .toList()
          .forEach(
              id ->
                  prefixes.add(
                      new Prefix(
                          id,
                          finder.withGaps(known.get(id).coverage()).orElseThrow(),
                          finder.firstOrder())));
    }
    return new FileFacts(
        file.path().orElseThrow().toString(),
        requireNonNull(file.fileName()),
        orders,
        everyRowIsAnOrder,
        firstOrder,
        Set.copyOf(firstOrdersOfOthers),
        Set.copyOf(topics),
        List.copyOf(prefixes));
  }

  /** How many orders were not handed on as new, because a checkpoint was still being followed. */
  public long possiblyCovered() {
    return possiblyCovered;
  }

  @Override
  public void order(Order order, Row row) {
    stop.check();
    current = order;
    currentDigest = null;
    topics.add(order.topic());
    if (orders++ == 0) {
      startAtFirstOrder(order);
    } else if (!known.ordersAfterLeadingGap().isEmpty()) {
      startBelowFirstOrder();
    }
    if (follow(order, row)) {
      possiblyCovered++;
    } else {
      surelyNew.accept(order);
    }
  }

  private void startAtFirstOrder(Order order) {
    firstOrder = digestOfCurrent();
    start(known.withFirstOrder(firstOrder));
    start(
        known.withGapsButNoFirstOrder().stream()
            .filter(id -> writesTo(known.get(id).stored(), order))
            .toList());
    for (KnownFiles.WithoutFirstOrder group : known.withoutFirstOrder()) {
      if (writesTo(group.sample(), order)) {
        gapFinders.addAll(
            gapFindersFor(group.sample(), group.sample().coverage(), group.lengths()));
      }
    }
  }

  private static boolean writesTo(Checkpoint checkpoint, Order order) {
    return checkpoint.topicIds().containsKey(order.topic());
  }

  /** The orders above may be the mends of a checkpoint's first rows. */
  private void startBelowFirstOrder() {
    String digest = digestOfCurrent();
    if (known.ordersAfterLeadingGap().contains(digest)
        && !digest.equals(firstOrder)
        && startedAt.add(digest)) {
      if (known.withFirstOrder(digest).stream()
          .map(id -> known.get(id).coverage())
          .anyMatch(this::mayHaveRejectedAllAbove)) {
        firstOrdersOfOthers.add(digest);
      }
      int earlierFinders = gapFinders.size();
      start(
          known.withFirstOrder(digest).stream()
              .filter(id -> known.get(id).coverage().mayStartWithReject())
              .toList());
      gapFinders.subList(earlierFinders, gapFinders.size()).forEach(GapFinder::startInGap);
    }
  }

  private boolean mayHaveRejectedAllAbove(Coverage coverage) {
    return coverage.hasUnknownGaps() || orders - 1 <= coverage.rejected();
  }

  private void start(List<Integer> ids) {
    matchers.add(
        PrefixMatcher.of(
            ids.stream().filter(id -> !known.get(id).coverage().hasUnknownGaps()).toList(), known));
    ids.stream()
        .map(known::get)
        .filter(file -> file.coverage().hasUnknownGaps())
        .forEach(
            file ->
                gapFinders.addAll(
                    gapFindersFor(
                        file.stored(),
                        file.coverage(),
                        new TreeSet<>(Set.of(file.coverage().orders())))));
  }

  private List<GapFinder> gapFindersFor(
      Checkpoint stored, Coverage coverage, NavigableSet<Long> lengths) {
    GapFinder asItStands = new GapFinder(lengths, GapFinder.Judge.REFUSES_NONE);
    return coverage.hasUnknownGaps()
        ? List.of(asItStands, new GapFinder(lengths, judges.apply(stored)))
        : List.of(asItStands);
  }

  private boolean follow(Order order, Row row) {
    boolean mayBeCovered = false;
    for (PrefixMatcher matcher : matchers) {
      mayBeCovered |= matcher.add(order, digestOfCurrent, branches, prefixes);
    }
    for (GapFinder finder : gapFinders) {
      mayBeCovered |= finder.add(order, row);
    }
    matchers.removeIf(PrefixMatcher::isDone);
    if (!branches.isEmpty()) {
      matchers.addAll(branches);
      branches.clear();
    }
    return mayBeCovered;
  }

  private String digestOfCurrent() {
    currentDigest =
        currentDigest != null ? currentDigest : LoadDigest.shortDigestOf(requireNonNull(current));
    return currentDigest;
  }

  @Override
  public void problem(Place place, Complaint what) {
    stop.check();
    everyRowIsAnOrder = false;
  }
}
