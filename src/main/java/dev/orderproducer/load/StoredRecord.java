package dev.orderproducer.load;

/** A record of the load topic. Every later release must read every version of each. */
public sealed interface StoredRecord permits Checkpoint, FileCheckpoint, FeedRecord {}
