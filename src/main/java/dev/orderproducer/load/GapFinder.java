package dev.orderproducer.load;

import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongSupplier;

/**
 * Some checkpoints say that rows were set aside, but not where. This finds the places again, by
 * judging each order as the earlier runs did.
 */
public final class GapFinder {
  /** Makes an encoder that refuses what the earlier runs refused. */
  @FunctionalInterface
  public interface Judge {
    /**
     * This judge is right if the rejects have since been deleted, or were not even readable as
     * orders.
     */
    Judge REFUSES_NONE = ordersBefore -> OrderEncoder.NONE;

    OrderEncoder encoder(LongSupplier ordersBefore);
  }

  private final NavigableSet<Long> lengths;
  private final LoadDigest digest = new LoadDigest();
  private final OrderEncoder asInEarlierRuns;
  private final List<Gap> gaps = new ArrayList<>();
  private final Map<String, Integer> gapCountsByDigest = new LinkedHashMap<>();
  private String firstOrder = "";
  private boolean inGap;

  /** The digest is noted each time that the number of orders reaches one of the lengths. */
  public GapFinder(NavigableSet<Long> lengths, Judge judge) {
    this.lengths = lengths;
    this.asInEarlierRuns = judge.encoder(digest::orders);
  }

  /** The checkpoint with its gaps, or as it is if this input does not start with its orders. */
  public static Coverage locate(Coverage sought, Judge judge, OrderSource input, StopSignal stop) {
    NavigableSet<Long> length = new TreeSet<>(Set.of(sought.orders()));
    List<GapFinder> finders =
        List.of(new GapFinder(length, Judge.REFUSES_NONE), new GapFinder(length, judge));
    input.read(
        OrderSink.ofGoodOrders(
            stop, (order, row) -> finders.forEach(finder -> finder.add(order, row))));
    return finders.stream()
        .flatMap(finder -> finder.withGaps(sought).stream())
        .findFirst()
        .orElse(sought);
  }

  /** A finder that begins below the input's first order must count the rows above as a gap. */
  public void startInGap() {
    inGap = true;
  }

  /** Returns whether the order may be one of the committed ones. */
  public boolean add(Order order, Row row) {
    if (digest.orders() >= lengths.last()) {
      return false;
    }
    if (wasRejected(order, row)) {
      inGap = true;
      return false;
    }
    if (digest.orders() == 0) {
      firstOrder = LoadDigest.shortDigestOf(order);
    }
    if (inGap) {
      gaps.add(new Gap(digest.orders(), LoadDigest.shortDigestOf(order)));
      inGap = false;
    }
    digest.add(order);
    if (lengths.contains(digest.orders())) {
      gapCountsByDigest.put(digest.hex(), gaps.size());
    }
    return true;
  }

  private boolean wasRejected(Order order, Row row) {
    try {
      var unused = asInEarlierRuns.encode(order, row);
      return false;
    } catch (BadOrderException e) {
      // Only a fault in the order itself made a reject. Any other would have refused that run, so
      // it must be new.
      return e.fault() == BadOrderException.Fault.ORDER;
    }
  }

  public String firstOrder() {
    return firstOrder;
  }

  public Set<String> digests() {
    return gapCountsByDigest.keySet();
  }

  public Optional<Coverage> withGaps(Coverage sought) {
    return Optional.ofNullable(gapCountsByDigest.get(sought.sha256()))
        .map(count -> sought.withGaps(List.copyOf(gaps.subList(0, count))));
  }
}
