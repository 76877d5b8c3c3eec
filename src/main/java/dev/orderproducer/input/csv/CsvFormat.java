package dev.orderproducer.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.input.options.ReadOptions;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.Place;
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
      RowAsJson json = new RowAsJson(header.names());
      long totalsLine = 0;
      for (CsvRow row; (row = rows.next()) != null; ) {
        totalsLine = TotalsRow.matches(row) ? row.line() : 0;
        Place place = file.at(row.line());
        String problem = header.problemWith(row);
        byte[] bytes = problem == null ? json.write(row) : null;
        if (bytes == null) {
          sink.problem(
              place, requireNonNullElse(problem, Order.TOO_LARGE + " as JSON; shorten the row"));
        } else {
          byte[] key = header.keyColumn() < 0 ? null : row.cell(header.keyColumn()).getBytes(UTF_8);
          sink.order(new Order(options.topicOrDefault(), key, bytes), place);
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
