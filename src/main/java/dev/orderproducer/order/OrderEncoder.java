package dev.orderproducer.order;

import java.util.List;

/** Turns an order as it was read into the record that is sent. It is the same on every read. */
@FunctionalInterface
public interface OrderEncoder {
  /** Takes how many good orders the input has before this one. */
  Order encode(Order order, Row row, long index) throws BadOrderException;

  static OrderEncoder adding(List<Header> headers) {
    return (order, row, index) -> order.plus(headers);
  }

  default OrderEncoder andThen(OrderEncoder next) {
    return (order, row, index) -> next.encode(encode(order, row, index), row, index);
  }
}
