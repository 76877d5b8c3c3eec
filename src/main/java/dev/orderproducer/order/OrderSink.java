package dev.orderproducer.order;

/** Takes what an {@link OrderSource} finds, in input order. */
@FunctionalInterface
public interface OrderSink extends InputListener {
  void order(Order order, Row row);
}
