package dev.orderproducer.store;

import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.lifecycle.FailureException;
import java.util.List;

/**
 * What {@code loads} finds in a load topic.
 *
 * @param checkpoints those of every load, sorted by its id
 * @param mayBeStale whether newer checkpoints may lie behind an open transaction
 */
public record AllLoads(
    List<Checkpoint> checkpoints, List<FailureException> unreadable, boolean mayBeStale) {}
