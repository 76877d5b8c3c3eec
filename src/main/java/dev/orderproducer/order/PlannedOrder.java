package dev.orderproducer.order;

/** An order as the second read hands it on. */
public sealed interface PlannedOrder permits EncodedOrder, PlannedOrder.Skipped {
  /** As it was read, which is what a load compares. */
  Order original();

  /** One that a feed has sent before. It is not sent again, but its file's checkpoint covers it. */
  record Skipped(Order original) implements PlannedOrder {}
}
