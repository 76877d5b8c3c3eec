package dev.orderproducer.check;

import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.Row;
import dev.orderproducer.run.FailureException;
import java.util.List;
import java.util.function.Consumer;

/** Picks the rows that the check found to send, by their numbers. */
final class SecondRead implements OrderSink {
  private final long[] turns;
  private final OrderEncoder encoder;
  private final Consumer<EncodedOrder> orders;
  private int turnsPassed;
  private long rows;

  SecondRead(List<Long> turns, OrderEncoder encoder, Consumer<EncodedOrder> orders) {
    this.turns = turns.stream().mapToLong(Long::longValue).toArray();
    this.encoder = encoder;
    this.orders = orders;
  }

  @Override
  public void order(Order order, Row row) {
    if (nextIsToBeSent()) {
      try {
        orders.accept(new EncodedOrder(order, encoder.encode(order, row), row.place()));
      } catch (BadOrderException e) {
        throw differs(row.place() + ": " + e.getMessage());
      }
    }
  }

  @Override
  public void badOrder(Row row, String what) {
    if (nextIsToBeSent()) {
      throw differs(row.place() + ": " + what);
    }
  }

  private boolean nextIsToBeSent() {
    if (rows++ == turns[turnsPassed] && ++turnsPassed == turns.length) {
      throw differs("it has more rows");
    }
    return turnsPassed % 2 == 1;
  }

  void end() {
    if (rows != turns[turns.length - 1]) {
      throw differs("it has fewer rows");
    }
  }

  private static FailureException differs(String how) {
    return new FailureException(
        "The input no longer reads as it did in the check (" + how + "); run again.");
  }
}
