package dev.orderproducer.kafka;

import org.apache.kafka.common.TopicPartition;

/** Some offsets of one partition, with both ends included. */
public record OffsetRange(TopicPartition partition, long first, long last) {
  @Override
  public String toString() {
    return (first == last ? "offset " + first : "offsets " + first + " to " + last)
        + " of "
        + partition;
  }
}
