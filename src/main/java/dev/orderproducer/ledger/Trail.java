package dev.orderproducer.ledger;

import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.Row;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Matcher}'s way through an input for some checkpoints, with one digest for as long as
 * they agree on which orders they cover. They part where one has a gap and the input has a mend.
 */
final class Trail {
  /** One order of the input. */
  static final class Step {
    final Order order;
    final Row row;
    final long position;
    private @Nullable String shortDigest;

    Step(Order order, Row row, long position) {
      this.order = order;
      this.row = row;
      this.position = position;
    }

    String shortDigest() {
      shortDigest = shortDigest != null ? shortDigest : LoadDigest.shortDigestOf(order);
      return shortDigest;
    }
  }

  /** The checkpoints that have ended and match, and the trails that have parted from others. */
  record Findings(List<Prefix> prefixes, List<Trail> branches) {}

  private record Candidate(Checkpoint checkpoint, int gapsPassed) {
    boolean hasGapsLeft() {
      return gapsPassed < checkpoint.coverage().knownGaps().size();
    }

    Gap nextGap() {
      return checkpoint.coverage().knownGaps().get(gapsPassed);
    }

    /** Returns the number of orders after which the checkpoint has its next gap, or ends. */
    long nextStop() {
      return hasGapsLeft() ? nextGap().orders() : checkpoint.coverage().orders();
    }
  }

  private final PriorityQueue<Candidate> candidates =
      new PriorityQueue<>(
          Comparator.comparingLong(Candidate::nextStop).thenComparing(Candidate::hasGapsLeft));
  private final LoadDigest digest;
  private final Positions.Builder covered;
  private OrderEncoder asInEarlierRuns = OrderEncoder.NONE;
  private String firstOrder = "";

  /** Within a gap, this is the short digest of the order that ends the gap. */
  private @Nullable String awaited;

  Trail(List<Checkpoint> checkpoints) {
    digest = new LoadDigest();
    covered = new Positions.Builder();
    checkpoints.forEach(checkpoint -> candidates.add(new Candidate(checkpoint, 0)));
  }

  private Trail(Trail parent, String awaited) {
    this.digest = parent.digest.copy();
    this.covered = parent.covered.copy();
    this.firstOrder = parent.firstOrder;
    this.awaited = awaited;
  }

  /** Passes over the orders that the checkpoints' runs would have set aside. */
  Trail skippingRejects(RejectFinder rejectFinder) {
    asInEarlierRuns = rejectFinder.asIn(candidates.element().checkpoint(), digest::orders);
    return this;
  }

  boolean hasEnded() {
    return candidates.isEmpty();
  }

  /** Returns whether the order stands where one of the checkpoints has an order. */
  boolean take(Step step, Findings found) {
    if ((awaited != null && !awaited.equals(step.shortDigest())) || wasRejected(step)) {
      return false;
    }
    awaited = null;
    if (isAtStop()) {
      found.branches().addAll(passGaps(step.shortDigest()));
    }
    if (hasEnded()) {
      return false;
    }
    firstOrder = digest.orders() == 0 ? step.shortDigest() : firstOrder;
    digest.add(step.order);
    covered.add(step.position);
    while (isAtStop() && !candidates.element().hasGapsLeft()) {
      Checkpoint ended = candidates.remove().checkpoint();
      if (ended.coverage().sha256().equals(digest.hex())) {
        found.prefixes().add(new Prefix(ended, covered.build(), firstOrder));
      }
    }
    return true;
  }

  private boolean wasRejected(Step step) {
    try {
      var unused = asInEarlierRuns.encode(step.order, step.row);
      return false;
    } catch (BadOrderException e) {
      // Only a fault in the order itself made a reject. Any other would have refused that run, so
      // it must be new.
      return e.fault() == BadOrderException.Fault.ORDER;
    }
  }

  private boolean isAtStop() {
    return !hasEnded() && candidates.element().nextStop() <= digest.orders();
  }

  private Collection<Trail> passGaps(String nextOrder) {
    Map<String, Trail> waiting = new HashMap<>();
    while (isAtStop() && candidates.element().hasGapsLeft()) {
      Candidate atGap = candidates.remove();
      String afterGap = atGap.nextGap().next();
      Trail trail =
          afterGap.equals(nextOrder)
              ? this
              : waiting.computeIfAbsent(afterGap, unused -> new Trail(this, afterGap));
      trail.candidates.add(new Candidate(atGap.checkpoint(), atGap.gapsPassed() + 1));
    }
    return waiting.values();
  }
}
