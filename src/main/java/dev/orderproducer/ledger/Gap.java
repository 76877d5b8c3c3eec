package dev.orderproducer.ledger;

/**
 * A place where rows were set aside, and where mends may stand.
 *
 * @param orders how many come before it
 * @param next the digest of the order after it
 */
public record Gap(long orders, String next) {
  /** More would make a checkpoint, which every transaction writes, too large. */
  public static final int MAX = 1000;
}
