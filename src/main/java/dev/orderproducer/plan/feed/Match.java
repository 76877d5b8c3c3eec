package dev.orderproducer.plan.feed;

/** What a feed has committed of a file. */
public sealed interface Match {
  /** The file starts with no checkpoint's orders, so all of its orders are new. */
  record New() implements Match {}

  /** The file's rows are exactly a checkpoint's orders. */
  record Loaded(Prefix prefix) implements Match {}

  /** The file starts with a checkpoint's orders. Its mends and the rest are new. */
  record Continues(Prefix prefix) implements Match {}

  /**
   * The file may repeat orders whose keys are not stored, so nothing can tell which of its orders
   * are new.
   */
  record Conflict(KnownFile with, Reason reason) implements Match {}

  /** What ties a file to a checkpoint that it does not continue. */
  enum Reason {
    SAME_FIRST_ORDER,
    SAME_PATH,
    /** The file continues one checkpoint, and among its new orders is the first of another. */
    HOLDS_ANOTHER_FILE
  }
}
