package dev.orderproducer.order;

/**
 * Where a dump's record stood in the topic that it was taken from.
 *
 * @param topic empty if the dump does not name it
 * @param offset 0 if the dump does not give it
 */
public record DumpedFrom(String topic, int partition, long offset, long timestamp) {}
