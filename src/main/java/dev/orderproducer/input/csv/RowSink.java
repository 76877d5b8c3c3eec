package dev.orderproducer.input.csv;

import dev.orderproducer.problem.Complaint;

/** Takes the rows under a header, in their order, and makes orders of them. */
interface RowSink {
  void good(CsvRow row);

  /** Takes one whose bounds are sure. */
  void bad(CsvRow row, Complaint problem);

  /** Whether a row that has not been taken yet belongs to the last order. */
  default boolean continues(CsvRow row) {
    return false;
  }

  /** Whether a row has cells for an item of a grouped order. */
  default boolean hasItem(CsvRow row) {
    return false;
  }

  default boolean sawRowWithoutItem() {
    return false;
  }

  default void end() {}
}
