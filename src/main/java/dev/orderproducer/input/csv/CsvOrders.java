package dev.orderproducer.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.input.text.RawLines;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Row;
import dev.orderproducer.run.FailureException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes orders of the rows under one header. */
final class CsvOrders {
  private final TextFile file;
  private final CsvHeader header;
  private final String topic;
  private final List<Integer> columns;
  private final List<String> names;
  private final RowAsJson values;
  private final @Nullable RowAsJson keys;

  private final RawLines rawLines;

  CsvOrders(TextFile file, CsvHeader header, RawLines rawLines, ReadOptions options) {
    this.rawLines = rawLines;
    this.file = file;
    this.header = header;

    this.topic = options.topicOrDefault();
    this.columns = header.namedColumns();
    this.names = columns.stream().map(header.names()::get).toList();
    this.values = new RowAsJson(columns, names);
    this.keys =
        header.keyColumns().size() < 2
            ? null
            : new RowAsJson(header.keyColumns(), options.keyNames());
  }

  Order order(CsvRow row) throws BadOrderException {

    String problem = header.problemWith(row);
    byte[] value = problem == null ? values.write(row) : null;
    if (value == null) {
      throw new BadOrderException(
          requireNonNullElse(problem, Order.TOO_LARGE + " as JSON; shorten the row"));
    }
    return new Order(topic, key(row), value);
  }

  private byte @Nullable [] key(CsvRow row) {
    if (keys != null) {
      return keys.write(row);
    }
    return header.keyColumns().isEmpty()
        ? null
        : row.cell(header.keyColumns().get(0)).getBytes(UTF_8);
  }

  /** Takes a row that makes an order. */
  Row withCells(CsvRow row) {
    List<@Nullable Object> cells = new ArrayList<>(columns.size());
    columns.forEach(column -> cells.add(row.cell(column)));
    return new Row(
        file.at(row.line()),
        () -> text(row),
        header.separator() == ';' ? Row.Notation.SEMICOLON_CELLS : Row.Notation.CELLS,
        new JsonObject(names, cells),
        Set.of(),
        Map.of());
  }

  Row asText(CsvRow row) {
    return Row.ofText(file.at(row.line()), () -> text(row));
  }

  private String text(CsvRow row) {
    try {
      return rawLines.between(row.line(), row.lastLine());
    } catch (IOException e) {
      throw new FailureException(
          file.at(row.line()) + ": cannot read it again (" + e.getMessage() + ").", e);
    }
  }
}
