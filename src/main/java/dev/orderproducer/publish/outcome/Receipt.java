package dev.orderproducer.publish.outcome;

import dev.orderproducer.problem.Place;
import org.jspecify.annotations.Nullable;

/**
 * Where Kafka put one order.
 *
 * @param key as it was sent
 * @param inputKey as the input has it
 */
@SuppressWarnings("ArrayRecordComponent")
public record Receipt(
    Place place,
    byte @Nullable [] key,
    byte @Nullable [] inputKey,
    String topic,
    int partition,
    long offset,
    long timestamp) {}
