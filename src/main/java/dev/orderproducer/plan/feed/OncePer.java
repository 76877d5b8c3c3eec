package dev.orderproducer.plan.feed;

/** {@code --once-per}: what it means when a key comes again. */
public enum OncePer {
  /** The flag is not given. Keys never come again, and a file in which one does is refused. */
  UNSAID,
  /** The key is an order's id, so an order with a known key is skipped. */
  KEY,
  /** A key has several orders, so only one with a known key and value is skipped. */
  ORDER,
  /** Files do not overlap, so keys are neither compared nor stored. */
  FILE;

  public boolean comparesKeys() {
    return this != FILE;
  }
}
