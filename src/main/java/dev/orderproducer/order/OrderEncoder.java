package dev.orderproducer.order;

import java.util.List;

/** Turns an order as it was read into the record that is sent. */
@FunctionalInterface
public interface OrderEncoder {
  OrderEncoder NONE = (order, row) -> order;

  Order encode(Order order, Row row) throws BadOrderException;

  /** The last step of every order. */
  static OrderEncoder adding(List<Header> headers) {
    return (order, row) -> {
      Order record = order.plus(headers);
      if (record.size() > Order.MAX_BYTES) {
        throw new BadOrderException(Order.TOO_LARGE, "shorten it");
      }
      return record;
    };
  }

  default OrderEncoder andThen(OrderEncoder next) {
    return next == NONE ? this : (order, row) -> next.encode(encode(order, row), row);
  }
}
