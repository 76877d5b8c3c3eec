package dev.orderproducer.load;

import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.Row;
import dev.orderproducer.run.StopSignal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One read of a file that judges nothing, to find out which checkpoints it may belong to. */
public final class Survey implements OrderSink {
  private final LoadDigest digest = new LoadDigest();
  private final Set<Long> counts;
  private final Set<String> afterLeadingGaps;
  private final StopSignal stop;

  /** Those of its early orders that follow a gap at the start of some checkpoint. */
  final List<String> afterMends = new ArrayList<>();

  /** The digests of its first orders, at each of the counts asked for. */
  final List<String> starts = new ArrayList<>();

  private String first = "";
  private boolean clean = true;

  Survey(Set<Long> counts, Set<String> afterLeadingGaps, StopSignal stop) {
    this.afterLeadingGaps = afterLeadingGaps;
    this.counts = counts;
    this.stop = stop;
  }

  @Override
  public void order(Order order, Row row) {
    stop.check();
    first = orders() == 0 ? LoadDigest.of(order) : first;
    if (!afterLeadingGaps.isEmpty()
        && orders() <= Gap.MAX
        && afterLeadingGaps.contains(LoadDigest.of(order))) {
      afterMends.add(LoadDigest.of(order));
    }
    digest.add(order);
    if (!counts.isEmpty() && counts.contains(orders())) {
      starts.add(digest.hex());
    }
  }

  @Override
  public void problem(Place place, String what) {
    stop.check();
    clean = false;
  }

  public long orders() {
    return digest.orders();
  }

  String sha256() {
    return digest.hex();
  }

  public String first() {
    return first;
  }

  /** Whether every row was an order. */
  public boolean isClean() {
    return clean;
  }
}
