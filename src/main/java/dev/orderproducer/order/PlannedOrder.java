package dev.orderproducer.order;

/** An order as the second read hands it on. */
public sealed interface PlannedOrder permits EncodedOrder, PlannedOrder.Skipped {
  /** The order as it was read, which is what a load compares. */
  Order original();

  /**
   * An order that a feed has sent before. It is not sent again, but its file's checkpoint covers
   * it.
   */
  record Skipped(Order original) implements PlannedOrder {}
}
