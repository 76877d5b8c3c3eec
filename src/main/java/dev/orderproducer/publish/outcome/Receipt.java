package dev.orderproducer.publish.outcome;

import org.jspecify.annotations.Nullable;

/** Where Kafka put one order. */
@SuppressWarnings("ArrayRecordComponent")
public record Receipt(
    byte @Nullable [] key, String topic, int partition, long offset, long timestamp) {}
