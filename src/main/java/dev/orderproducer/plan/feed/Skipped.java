package dev.orderproducer.plan.feed;

/**
 * The orders of an input that are not sent.
 *
 * @param committed those that earlier runs have committed
 * @param repeated those that this run sends from an earlier file or row
 * @param changed how many of both were sent with another value
 */
public record Skipped(long committed, long repeated, long changed) {
  public static final Skipped NONE = new Skipped(0, 0, 0);

  /** The orders that a checkpoint covers. */
  public static Skipped coveredBy(KnownFile file) {
    long stored = file.stored().coverage().orders();
    return new Skipped(stored, file.coverage().orders() - stored, 0);
  }

  public Skipped plus(Skipped other) {
    return new Skipped(
        committed + other.committed, repeated + other.repeated, changed + other.changed);
  }
}
