package dev.orderproducer.ledger;

import java.util.List;

/**
 * What a run expects to store for one input. The rest is known only once orders are sent: the time,
 * the offsets, and the ids of new topics and schemas.
 *
 * @param entry as it is before any of the input's new orders is sent
 * @param earlierSchemas those of the committed orders that the input starts with
 * @param tally has followed the check through the whole input
 * @param replaces the entries that leave the ledger when this one is stored
 */
public record NextCheckpoint(
    Entry entry, SchemaHistory earlierSchemas, Tally tally, List<Entry> replaces) {}
