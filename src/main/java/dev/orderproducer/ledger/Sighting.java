package dev.orderproducer.ledger;

/**
 * What a feed knows of an order when a row brings it.
 *
 * @param sameValue whether it was last sent with the value that it has now
 */
public record Sighting(Sender sender, boolean sameValue) {
  /** Who has sent the order, or is about to. */
  public enum Sender {
    NOBODY,
    EARLIER_RUN,
    EARLIER_FILE,
    ROW_ABOVE
  }
}
