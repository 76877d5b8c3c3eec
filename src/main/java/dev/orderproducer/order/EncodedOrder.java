package dev.orderproducer.order;

import dev.orderproducer.problem.Place;

/**
 * An order on its way from the input to Kafka.
 *
 * @param original as it was read, which is what a load compares
 * @param record what is checked and sent
 */
public record EncodedOrder(Order original, Order record, Place place) implements PlannedOrder {}
