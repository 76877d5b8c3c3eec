package dev.orderproducer.input;

import dev.orderproducer.lifecycle.Relay;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import java.io.IOException;
import org.apache.commons.io.function.IOConsumer;

/**
 * Lets a slow sink work on the orders while the next ones are read. Anything else waits for the
 * orders before it, so the sink gets the same calls in the same sequence, and one at a time.
 */
final class RelayedSink implements OrderSink {
  private record Read(Order order, Row row) {}

  private final OrderSink sink;
  private final Relay<Read> orders;

  private RelayedSink(OrderSink sink) {
    this.sink = sink;
    this.orders = new Relay<>(read -> sink.order(read.order(), read.row()));
  }

  /** What the sink throws goes before an error of the read, since it concerns an earlier row. */
  static void feed(OrderSink sink, IOConsumer<OrderSink> read) throws IOException {
    if (!sink.isSlow()) {
      read.accept(sink);
      return;
    }
    RelayedSink relayed = new RelayedSink(sink);
    try {
      read.accept(relayed);
    } finally {
      relayed.orders.catchUp();
    }
  }

  @Override
  public void order(Order order, Row row) {
    orders.add(new Read(order, row), order.size() + row.heapBytes());
  }

  private OrderSink caughtUp() {
    orders.catchUp();
    return sink;
  }

  @Override
  public void problem(Place place, Complaint what) {
    caughtUp().problem(place, what);
  }

  @Override
  public void badOrder(Row row, Complaint what) {
    caughtUp().badOrder(row, what);
  }

  @Override
  public boolean problemUnlessCommitted(Place place, Complaint what) {
    return caughtUp().problemUnlessCommitted(place, what);
  }

  @Override
  public void stopped(Place place, Complaint what) {
    caughtUp().stopped(place, what);
  }

  @Override
  public void note(String note) {
    caughtUp().note(note);
  }
}
