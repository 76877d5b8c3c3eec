package dev.orderproducer.plan;

import dev.orderproducer.load.FeedRecord;
import java.util.List;

/**
 * What a plan has for a feed as a whole.
 *
 * @param record as it is before the run's first commit
 * @param updates are committed before any order
 * @param encoding that of a new file, whose key schemas decide which keys are equal
 */
public record FeedPlan(
    FeedRecord record, boolean storesKeys, List<CheckpointUpdate> updates, Encoding encoding) {}
