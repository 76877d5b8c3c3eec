package dev.orderproducer.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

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
    CsvLayout layout = CsvLayout.of(file, options);
    try (CsvRows rows = new CsvRows(file, layout.separator(), layout.skippedLines());
        JsonGenerator json = Json.generator(value)) {
      CsvRecord first = rows.next();
      for (;
          first != null && first.getStartingLineNumber() < layout.headerLine();
          first = rows.next()) {
        sink.note(
            file.at(first.getStartingLineNumber()) + ": skipped as a title above the header.");
      }
      if (first == null) {
        return;
      }
      CsvHeader header = CsvHeader.of(layout.separator(), first, options);
      List<SerializedString> names = header.names().stream().map(SerializedString::new).toList();
      CsvRecord last = null;
      for (CsvRecord row; (row = rows.next()) != null; last = row) {
        Place place = file.at(row.getStartingLineNumber());
        String problem = header.problemWith(row);
        byte[] bytes = problem == null ? toJson(json, names, row) : null;
        if (bytes == null) {
          sink.problem(
              place, requireNonNullElse(problem, Order.TOO_LARGE + " as JSON; shorten the row"));
        } else {
          byte[] key =
              header.keyColumn() < 0 ? null : row.getField(header.keyColumn()).getBytes(UTF_8);
          sink.order(new Order(options.topicOrDefault(), key, bytes), place);
        }
      }
      if (last != null && isTotals(last)) {
        throw new BadInput(
            last.getStartingLineNumber(),
            "the last row looks like a sheet's totals; remove it, or if it is an order, move it"
                + " up");
      }
    }
  }

  private static boolean isTotals(CsvRecord row) {
    List<String> filled =
        row.getFields().stream().map(String::strip).filter(cell -> !cell.isEmpty()).toList();
    return filled.size() > 1
        && filled.get(0).matches("(?i)(grand |sub)?(totals?|sum):?")
        && filled.stream().skip(1).noneMatch(cell -> cell.chars().anyMatch(Character::isLetter));
  }

  /** Null if the row is too large. */
  private byte @Nullable [] toJson(JsonGenerator json, List<SerializedString> names, CsvRecord row)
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
    return value.take();
  }
}
