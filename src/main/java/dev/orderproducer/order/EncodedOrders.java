package dev.orderproducer.order;

import java.util.function.Consumer;

/**
 * A source and its encoder: the one way by which orders get to the check and to the send.
 *
 * @param skipsRejects whether the check sets bad orders aside, so that later reads pass over them
 */
public record EncodedOrders(OrderSource source, OrderEncoder encoder, boolean skipsRejects) {
  public EncodedOrders andThen(OrderEncoder next) {
    return new EncodedOrders(source, encoder.andThen(next), skipsRejects);
  }

  /** Reads input that has passed the check. */
  public void read(Consumer<EncodedOrder> orders) {
    read(
        orders,
        new InputListener() {
          @Override
          public void badOrder(Row row, String what) {
            if (!skipsRejects) {
              problem(row.place(), what);
            }
          }
        });
  }

  public void read(Consumer<EncodedOrder> orders, InputListener listener) {
    source.read(
        new OrderSink() {
          private long index;

          @Override
          public void order(Order order, Row row) {
            Place place = row.place();
            try {
              Order record = encoder.encode(order, row, index);
              if (record.size() > Order.MAX_BYTES) {
                throw new BadOrderException(Order.TOO_LARGE + "; shorten it");
              }
              index++;
              orders.accept(new EncodedOrder(order, record, place));
            } catch (BadOrderException e) {
              if (e.byItself()) {
                badOrder(row, String.valueOf(e.getMessage()));
              } else {
                problem(place, String.valueOf(e.getMessage()));
              }
            }
          }

          @Override
          public void problem(Place place, String what) {
            listener.problem(place, what);
          }

          @Override
          public void badOrder(Row row, String what) {
            listener.badOrder(row, what);
          }

          @Override
          public void stopped(Place place, String what) {
            listener.stopped(place, what);
          }

          @Override
          public void note(String note) {
            listener.note(note);
          }
        });
  }
}
