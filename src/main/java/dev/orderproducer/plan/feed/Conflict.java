package dev.orderproducer.plan.feed;

/**
 * A file may repeat the orders of a checkpoint whose keys are not stored, so nothing can tell which
 * of its orders are new.
 */
public record Conflict(KnownFile with, Reason reason) {

  /** What ties a file to a checkpoint that it does not continue. */
  enum Reason {
    SAME_FIRST_ORDER,
    SAME_PATH,
    /** The file continues one checkpoint, and among its new orders is the first of another. */
    HOLDS_ANOTHER_FILE
  }
}
