package dev.orderproducer.order;

import java.util.List;
import java.util.Optional;

/** Turns an order as it was read into the record that is sent. */
@FunctionalInterface
public interface OrderEncoder {
  OrderEncoder NONE = (order, row) -> order;

  Order encode(Order order, Row row) throws BadOrderException;

  /** An encoder that converts numbers has one. */
  default Optional<NumberWatch> numberWatch() {
    return Optional.empty();
  }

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
    OrderEncoder first = this;
    return next == NONE
        ? first
        : new OrderEncoder() {
          @Override
          public Order encode(Order order, Row row) throws BadOrderException {
            return next.encode(first.encode(order, row), row);
          }

          @Override
          public Optional<NumberWatch> numberWatch() {
            return first.numberWatch().or(next::numberWatch);
          }
        };
  }
}
