package dev.orderproducer.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.Row;
import java.util.List;
import java.util.Map;

/** Orders written as {@code KEY=VALUE}. */
public record ListedOrders(List<Order> orders) implements OrderSource {

  public static ListedOrders of(String topic, List<Map.Entry<String, String>> pairs) {
    return new ListedOrders(
        pairs.stream()
            .map(
                pair ->
                    new Order(
                        topic, pair.getKey().getBytes(UTF_8), pair.getValue().getBytes(UTF_8)))
            .toList());
  }

  @Override
  public void read(OrderSink sink) {
    for (int i = 0; i < orders.size(); i++) {
      Order order = orders.get(i);
      sink.order(
          order,
          Row.ofText(
              new Place("--order", i + 1),
              () -> new String(order.key(), UTF_8) + "=" + new String(order.value(), UTF_8)));
    }
  }
}
