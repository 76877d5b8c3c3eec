package dev.orderproducer.input.csv;

/** What {@code --group-into} makes of a row whose item cells are all empty. */
public enum EmptyItems {
  LEFT_OUT,
  /**
   * Releases up to 0.3.0 made an item of it. Only this reading can recognise what they committed.
   */
  KEPT
}
