package dev.orderproducer.store;

import dev.orderproducer.lifecycle.FailureException;
import java.util.List;

/**
 * What {@code loads} finds in a load topic.
 *
 * @param loads sorted by their ids
 * @param mayBeStale whether newer checkpoints may lie behind an open transaction
 */
public record AllLoads(
    List<ListedLoad> loads, List<FailureException> unreadable, boolean mayBeStale) {}
