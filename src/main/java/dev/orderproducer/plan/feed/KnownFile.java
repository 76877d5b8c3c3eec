package dev.orderproducer.plan.feed;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.Coverage;
import dev.orderproducer.load.FeedEntry;
import dev.orderproducer.load.FileCheckpoint;
import java.util.Collections;

/**
 * A checkpoint that a file may go on from: a stored one, or one that an earlier file of this run
 * will commit.
 *
 * @param stored this checkpoint if it is stored, and otherwise the stored one that it goes on from
 * @param name the file's base name
 */
public record KnownFile(Coverage coverage, FeedEntry entry, String name, Checkpoint stored) {
  public static KnownFile of(FileCheckpoint file) {
    Checkpoint checkpoint = file.checkpoint();
    return new KnownFile(
        checkpoint.coverage(), file.entry(), requireNonNull(checkpoint.file()), checkpoint);
  }

  public boolean isStored() {
    return coverage.equals(stored.coverage());
  }

  /** Without keys, an order is known only by its place in a file. */
  public boolean lacksKeys() {
    return entry.withoutKeys() > 0;
  }

  /** A checkpoint that knows only a base name stands at any path with that name. */
  public boolean standsAt(FileFacts file) {
    return entry.path() == null ? name.equals(file.name()) : file.path().equals(entry.path());
  }

  /** Whether both stem from one file, as an original and its longer copy do. */
  public boolean isRelatedTo(KnownFile other) {
    return !Collections.disjoint(entry.firstOrders(), other.entry.firstOrders());
  }

  public String pathOrName() {
    return requireNonNullElse(entry.path(), name);
  }

  public KnownFile with(FeedEntry other) {
    return new KnownFile(coverage, other, name, stored);
  }
}
