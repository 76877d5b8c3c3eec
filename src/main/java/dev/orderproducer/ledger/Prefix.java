package dev.orderproducer.ledger;

/**
 * A checkpoint whose orders an input starts with, apart from any mends among them.
 *
 * @param covered where they stand in the input
 * @param firstOrder the short digest of the first of them
 */
public record Prefix(Checkpoint checkpoint, Positions covered, String firstOrder) {
  public long orders() {
    return checkpoint.coverage().orders();
  }

  public Entry entry() {
    return checkpoint.entry();
  }
}
