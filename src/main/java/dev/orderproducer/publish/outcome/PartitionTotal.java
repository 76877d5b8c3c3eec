package dev.orderproducer.publish.outcome;

/**
 * The orders in one partition. Transaction markers take offsets too, so the count is kept apart.
 */
public record PartitionTotal(
    String topic, int partition, long orders, long firstOffset, long lastOffset) {

  PartitionTotal followedBy(PartitionTotal later) {
    return new PartitionTotal(
        topic, partition, orders + later.orders, firstOffset, later.lastOffset);
  }
}
