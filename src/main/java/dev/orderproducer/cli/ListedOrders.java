package dev.orderproducer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Place;
import java.util.List;

/** Orders written as {@code KEY=VALUE}. */
record ListedOrders(List<Order> orders) implements OrderSource {

  static ListedOrders of(String topic, List<String> pairs) {
    return new ListedOrders(
        pairs.stream()
            .map(pair -> Usage.pair("--order KEY=VALUE", pair))
            .map(
                pair ->
                    new Order(
                        topic, pair.getKey().getBytes(UTF_8), pair.getValue().getBytes(UTF_8)))
            .toList());
  }

  @Override
  public void read(OrderSink sink) {
    for (int i = 0; i < orders.size(); i++) {
      sink.order(orders.get(i), new Place("--order", i + 1));
    }
  }
}
