package dev.orderproducer.ledger;

import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.commons.lang3.mutable.MutableLong;

/** Some of an input's orders, which are counted from 0. Rows that give no order do not count. */
public final class Positions {
  public static final Positions NONE = new Positions(new long[0]);
  public static final Positions ALL = new Positions(new long[] {0, Long.MAX_VALUE});

  /** Each stretch has its first position, and then the one after its last. */
  private final long[] bounds;

  private Positions(long[] bounds) {
    this.bounds = bounds;
  }

  /** The position after the last. */
  public long end() {
    return bounds.length == 0 ? 0 : bounds[bounds.length - 1];
  }

  public boolean contains(long position) {
    return position < end() && boundsUpTo(position) % 2 == 1;
  }

  /** Reads an input, and hands on the orders at these positions apart from the others. */
  public void readIn(
      OrderSource input, Consumer<Order> inside, Consumer<Order> outside, StopSignal stop) {
    MutableLong position = new MutableLong();
    input.read(
        OrderSink.ofGoodOrders(
            stop,
            (order, row) ->
                (contains(position.getAndIncrement()) ? inside : outside).accept(order)));
    if (position.longValue() < end()) {
      throw new FailureException(input.name() + " changed while it was being read; run again.");
    }
  }

  public boolean containsAll(Positions others) {
    for (int i = 0; i < others.bounds.length; i += 2) {
      if (!contains(others.bounds[i])
          || bounds[boundsUpTo(others.bounds[i])] < others.bounds[i + 1]) {
        return false;
      }
    }
    return true;
  }

  private int boundsUpTo(long position) {
    int found = Arrays.binarySearch(bounds, position);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** Takes positions in rising sequence. */
  static final class Builder {
    private long[] bounds = new long[2];
    private int length;

    void add(long position) {
      if (length == 0 || bounds[length - 1] != position) {
        bounds = length < bounds.length ? bounds : Arrays.copyOf(bounds, 2 * length);
        bounds[length] = position;
        length += 2;
      }
      bounds[length - 1] = position + 1;
    }

    Builder copy() {
      Builder copy = new Builder();
      copy.bounds = bounds.clone();
      copy.length = length;
      return copy;
    }

    Positions build() {
      return new Positions(Arrays.copyOf(bounds, length));
    }
  }
}
