package dev.orderproducer.input.csv;

/** Takes the rows under a header, in their order, and makes orders of them. */
interface RowSink {
  void good(CsvRow row);

  /** Takes one whose bounds are sure. */
  void bad(CsvRow row, String problem);

  default void end() {}
}
