package dev.orderproducer.check;

import dev.orderproducer.ledger.Match;
import dev.orderproducer.ledger.Prefix;

/**
 * The orders of an input that are not sent.
 *
 * @param committed those that earlier runs have committed
 * @param repeated those that this run sends from an earlier file or row
 * @param changed how many of both were sent with another value
 */
public record Skipped(long committed, long repeated, long changed) {
  public static final Skipped NONE = new Skipped(0, 0, 0);

  /** The orders that checkpoints cover. */
  public static Skipped coveredIn(Match match) {
    long committed = match.committedPrefix().map(Prefix::orders).orElse(0L);
    return new Skipped(committed, match.coveredOrders() - committed, 0);
  }

  Skipped plus(Skipped other) {
    return new Skipped(
        committed + other.committed, repeated + other.repeated, changed + other.changed);
  }
}
