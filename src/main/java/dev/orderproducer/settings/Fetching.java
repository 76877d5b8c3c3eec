package dev.orderproducer.settings;

/** How much a reader asks for at once. */
public enum Fetching {
  /** Whole partitions, as fast as a good link allows. */
  BULK(4 * 1024 * 1024, 2),
  /** The same, for a reader that then waits for new records. */
  FOLLOWING(4 * 1024 * 1024, 100),
  /** No more than a slow link brings before the client gives the request up. */
  MODEST(512 * 1024, 2),
  /** A few records, so that little is fetched past them. */
  GLANCE(32 * 1024, 2);

  final int bytesPerPartition;

  /** A fetch that waits at one partition's end holds up the read of the next. */
  final int maxWaitMillis;

  Fetching(int bytesPerPartition, int maxWaitMillis) {
    this.bytesPerPartition = bytesPerPartition;
    this.maxWaitMillis = maxWaitMillis;
  }
}
