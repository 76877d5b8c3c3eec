package dev.orderproducer.input.csv;

import dev.orderproducer.problem.Complaint;

/** Makes orders of the rows under a header, which it gets one after another. */
interface RowSink {
  void good(CsvRow row);

  /** Call this only for a row of which it is sure where it starts and ends. */
  void bad(CsvRow row, Complaint problem);

  /** Whether a row that has not been taken yet belongs to the last order. */
  default boolean continues(CsvRow row) {
    return false;
  }

  /** Whether a row has cells for an item of a grouped order. */
  default boolean hasItem(CsvRow row) {
    return false;
  }

  default void end() {}
}
