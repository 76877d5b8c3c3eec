package dev.orderproducer.input.csv;

import dev.orderproducer.input.options.ReadOptions;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.OrderSink;
import java.io.IOException;

/** One order a row, as a JSON object of column name to cell. */
public final class CsvFormat {
  private final TextFile file;
  private final ReadOptions options;
  private final OrderSink sink;

  public CsvFormat(TextFile file, ReadOptions options, OrderSink sink) {
    this.file = file;
    this.options = options;
    this.sink = sink;
  }

  public void read() throws IOException {
    CsvLayout layout = CsvLayout.of(file, options);
    try (CsvRows rows = new CsvRows(file, layout.separator(), layout.skippedLines())) {
      CsvRow first = rows.next();
      for (; first != null && first.line() < layout.headerLine(); first = rows.next()) {
        sink.note(file.at(first.line()) + ": skipped as a title above the header.");
      }
      if (first == null) {
        return;
      }
      CsvHeader header = CsvHeader.of(layout.separator(), first, options);
      CsvOrders orders = new CsvOrders(file, header, first, options);
      long totalsLine = 0;
      for (CsvRow row; (row = rows.next()) != null; ) {
        totalsLine = TotalsRow.matches(row) ? row.line() : 0;
        try {
          sink.order(orders.order(), orders);
        } catch (BadOrderException e) {
          sink.problem(orders.place(), String.valueOf(e.getMessage()));
        }
      }
      if (totalsLine > 0) {
        throw new BadInputException(
            totalsLine,
            "the last row looks like a sheet's totals; remove it, or if it is an order, move it"
                + " up");
      }
    }
  }
}
