package dev.orderproducer.store;

import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Ledger;

/** A record of the load topic. */
sealed interface StoredRecord {
  /** The record under a load's id. For a feed, its ledger has no checkpoints yet. */
  record OfLoad(Ledger ledger) implements StoredRecord {}

  /** The checkpoint of one file of a feed. */
  record OfFile(Checkpoint checkpoint) implements StoredRecord {}
}
