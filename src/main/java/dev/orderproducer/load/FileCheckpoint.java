package dev.orderproducer.load;

/** The checkpoint of one file of a feed. */
public record FileCheckpoint(Checkpoint checkpoint, FeedEntry entry) implements StoredRecord {}
