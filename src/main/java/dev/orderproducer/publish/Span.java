package dev.orderproducer.publish;

/**
 * The orders in one partition. Transaction markers take offsets too, so the count is kept apart.
 */
public record Span(String topic, int partition, long orders, long firstOffset, long lastOffset) {

  Span followedBy(Span later) {
    return new Span(topic, partition, orders + later.orders, firstOffset, later.lastOffset);
  }
}
