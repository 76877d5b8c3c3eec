package dev.orderproducer.plan;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.ledger.NextCheckpoint;
import java.util.Optional;

/**
 * An input that has new orders. They are to be sent, or in a feed perhaps all to be skipped.
 *
 * @param checkpoint empty in a feed that knows no files
 */
public record Delivery(CheckedInput checked, Optional<NextCheckpoint> checkpoint) {}
