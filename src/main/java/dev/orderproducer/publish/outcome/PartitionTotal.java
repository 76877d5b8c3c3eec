package dev.orderproducer.publish.outcome;

import dev.orderproducer.ledger.LoadedOffsets;
import org.apache.kafka.common.TopicPartition;

/**
 * The orders in one partition. Transaction markers take offsets too, so the count is kept apart.
 */
public record PartitionTotal(TopicPartition name, long orders, long firstOffset, long lastOffset) {
  PartitionTotal followedBy(PartitionTotal later) {
    return new PartitionTotal(name, orders + later.orders, firstOffset, later.lastOffset);
  }

  public LoadedOffsets offsets() {
    return new LoadedOffsets(name.topic(), name.partition(), firstOffset, lastOffset);
  }
}
