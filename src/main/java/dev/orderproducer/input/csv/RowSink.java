package dev.orderproducer.input.csv;

/** Takes the rows under a header, in their order, and makes orders of them. */
interface RowSink {
  void good(CsvRow row);

  /** Takes one whose bounds are sure. */
  void bad(CsvRow row, String problem);

  /** Whether a row that has not been taken yet belongs to the last order. */
  default boolean continues(CsvRow row) {
    return false;
  }

  default void end() {}
}
