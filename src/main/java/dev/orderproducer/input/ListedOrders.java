package dev.orderproducer.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Place;
import java.util.List;
import java.util.Map;

/** Orders written as {@code KEY=VALUE}. */
public record ListedOrders(String topic, List<Map.Entry<String, String>> pairs)
    implements OrderSource {
  @Override
  public void read(OrderSink sink) {
    long number = 0;
    for (Map.Entry<String, String> pair : pairs) {
      sink.order(
          new Order(topic, pair.getKey().getBytes(UTF_8), pair.getValue().getBytes(UTF_8)),
          new Row.Plain(new Place("--order", ++number), pair.toString()));
    }
  }
}
