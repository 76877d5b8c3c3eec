package dev.orderproducer.order;

/**
 * Orders that can be read more than once, so that all are checked before the first is sent, without
 * holding them in memory. A later read gives the same orders as the first, or stops at a problem
 * before the first that differs.
 */
public interface OrderSource {

  void read(OrderSink sink);
}
