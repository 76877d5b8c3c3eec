package dev.orderproducer.plan.feed;

import dev.orderproducer.load.Coverage;
import dev.orderproducer.load.Gap;
import dev.orderproducer.load.LoadDigest;
import dev.orderproducer.order.Order;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows a file for several checkpoints with one digest, for as long as they agree on which orders
 * they cover. They part ways where one has a gap and the file has a mend in it.
 */
final class PrefixMatcher {
  /** A checkpoint, and how many of its gaps have been passed. */
  record Candidate(int id, Coverage coverage, int gapsPassed) {
    boolean hasGapsLeft() {
      return gapsPassed < coverage.knownGaps().size();
    }

    Gap nextGap() {
      return coverage.knownGaps().get(gapsPassed);
    }

    /** Returns the number of orders after which the checkpoint has its next gap, or ends. */
    long nextStop() {
      return hasGapsLeft() ? nextGap().orders() : coverage.orders();
    }
  }

  private final PriorityQueue<Candidate> candidates =
      new PriorityQueue<>(
          Comparator.comparingLong(Candidate::nextStop).thenComparing(Candidate::hasGapsLeft));
  private final LoadDigest digest;
  private String firstOrder;

  /** Within a gap, this is the short digest of the order that ends the gap. */
  private @Nullable String awaited;

  private PrefixMatcher(LoadDigest digest, String firstOrder, @Nullable String awaited) {
    this.digest = digest;
    this.firstOrder = firstOrder;
    this.awaited = awaited;
  }

  static PrefixMatcher of(List<Integer> ids, KnownFiles known) {
    PrefixMatcher matcher = new PrefixMatcher(new LoadDigest(), "", null);
    ids.forEach(id -> matcher.candidates.add(new Candidate(id, known.get(id).coverage(), 0)));
    return matcher;
  }

  boolean isDone() {
    return candidates.isEmpty();
  }

  /**
   * Returns whether the order may be covered by one of its checkpoints.
   *
   * @param branches gets a matcher for the checkpoints to which this order is a mend
   * @param prefixes gets the checkpoints that end with this order and match
   */
  boolean add(
      Order order,
      Supplier<String> shortDigest,
      List<PrefixMatcher> branches,
      List<Prefix> prefixes) {
    if (awaited != null && !awaited.equals(shortDigest.get())) {
      return false;
    }
    awaited = null;
    if (isAtStop()) {
      branches.addAll(passGaps(shortDigest.get()));
    }
    if (isDone()) {
      return false;
    }
    firstOrder = digest.orders() == 0 ? shortDigest.get() : firstOrder;
    digest.add(order);
    while (isAtStop() && !candidates.element().hasGapsLeft()) {
      Candidate ended = candidates.remove();
      if (ended.coverage().sha256().equals(digest.hex())) {
        prefixes.add(new Prefix(ended.id(), ended.coverage(), firstOrder));
      }
    }
    return true;
  }

  private boolean isAtStop() {
    return !isDone() && candidates.element().nextStop() <= digest.orders();
  }

  private Collection<PrefixMatcher> passGaps(String nextOrder) {
    Map<String, PrefixMatcher> waiting = new HashMap<>();
    while (isAtStop() && candidates.element().hasGapsLeft()) {
      Candidate atGap = candidates.remove();
      String afterGap = atGap.nextGap().next();
      PrefixMatcher matcher =
          afterGap.equals(nextOrder)
              ? this
              : waiting.computeIfAbsent(
                  afterGap, unused -> new PrefixMatcher(digest.copy(), firstOrder, afterGap));
      matcher.candidates.add(new Candidate(atGap.id(), atGap.coverage(), atGap.gapsPassed() + 1));
    }
    return waiting.values();
  }
}
