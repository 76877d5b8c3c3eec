package dev.orderproducer.job;

import java.util.Optional;

/**
 * What becomes of a topic that does not exist.
 *
 * @param partitions empty for the broker's default
 */
public record MissingTopics(boolean create, Optional<Integer> partitions) {}
