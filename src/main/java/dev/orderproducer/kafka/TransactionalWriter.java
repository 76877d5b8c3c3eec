package dev.orderproducer.kafka;

import java.util.OptionalLong;
import org.apache.kafka.common.TopicPartition;

/** A producer that has written in a transaction, as one partition knows it at one moment. */
public record TransactionalWriter(
    TopicPartition partition,
    long id,
    int epoch,
    int sequence,
    long timestamp,
    OptionalLong openSince) {
  public boolean isOpen() {
    return openSince.isPresent();
  }
}
