package dev.orderproducer.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.Place;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One order a row, as a compact JSON object of column name to cell. Checkpoints hold a digest of
 * these bytes, so how a row is spelled must never change.
 */
final class CsvFormat {
  private final TextFile file;
  private final ReadOptions options;
  private final OrderSink sink;
  private final OrderBuffer value = new OrderBuffer();

  CsvFormat(TextFile file, ReadOptions options, OrderSink sink) {
    this.file = file;
    this.options = options;
    this.sink = sink;
  }

  void read() throws IOException {
    try (CsvRows rows = new CsvRows(file, ',');
        JsonGenerator json = Json.generator(value)) {
      CsvRecord first = rows.next();
      if (first == null) {
        return;
      }
      CsvHeader header = CsvHeader.of(',', first, options);
      List<SerializedString> names = header.names().stream().map(SerializedString::new).toList();
      for (CsvRecord row; (row = rows.next()) != null; ) {
        Place place = file.at(row.getStartingLineNumber());
        String problem = problem(header, row);
        if (problem != null) {
          sink.problem(place, problem);
          continue;
        }
        write(json, names, row);
        byte[] key =
            header.keyColumn() < 0 ? null : row.getField(header.keyColumn()).getBytes(UTF_8);
        byte[] bytes = value.take();
        if (bytes == null) {
          sink.problem(place, Order.TOO_LARGE + " as JSON; shorten the row");
        } else {
          sink.order(new Order(options.topicOrDefault(), key, bytes), place);
        }
      }
    }
  }

  private static @Nullable String problem(CsvHeader header, CsvRecord row) {
    int cells = row.getFieldCount();
    int columns = header.names().size();
    if (cells != columns) {
      return "the row has "
          + cells
          + (cells == 1 ? " cell" : " cells")
          + " and the header on line "
          + header.line()
          + " has "
          + columns
          + (cells > columns
              ? "; quote cells that hold '" + header.separator() + "'"
              : "; add the missing cells or remove the row");
    }
    for (int i = 0; i < cells; i++) {
      if (header.names().get(i).isBlank() && !row.getField(i).isBlank()) {
        return "column " + (i + 1) + " is filled but has no name; name it on line " + header.line();
      }
    }
    if (header.keyColumn() >= 0 && row.getField(header.keyColumn()).isBlank()) {
      return "the key '"
          + header.names().get(header.keyColumn())
          + "' is empty; fill it in or remove the row";
    }
    return null;
  }

  private static void write(JsonGenerator json, List<SerializedString> names, CsvRecord row)
      throws IOException {
    json.writeStartObject();
    for (int i = 0; i < row.getFieldCount(); i++) {
      if (!names.get(i).getValue().isBlank()) {
        json.writeFieldName(names.get(i));
        byte[] cell = row.getField(i).getBytes(UTF_8);
        json.writeUTF8String(cell, 0, cell.length);
      }
    }
    json.writeEndObject();
    json.flush();
  }
}
