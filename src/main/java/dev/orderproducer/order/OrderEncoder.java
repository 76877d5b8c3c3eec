package dev.orderproducer.order;

import java.util.List;

/** Turns an order as it was read into the record that is sent. It is the same on every read. */
@FunctionalInterface
public interface OrderEncoder {
  Order encode(Order order) throws BadOrderException;

  static OrderEncoder adding(List<Header> headers) {
    return order -> order.plus(headers);
  }

  default OrderEncoder andThen(OrderEncoder next) {
    return order -> next.encode(encode(order));
  }
}
