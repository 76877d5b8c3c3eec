package dev.orderproducer.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.input.Shaping;
import dev.orderproducer.input.text.RawLines;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes an order of each row under one header. */
final class CsvOrders implements RowSink, Row {
  final TextFile file;
  final CsvHeader header;
  final OrderSink sink;
  private final String topic;
  final Shaping shaping;
  private final List<Integer> columns;
  private final List<String> names;
  private final RowAsJson values;
  private final @Nullable RowAsJson keys;
  private final RawLines rawLines;
  private final boolean headerHasNulBytes;
  private Rows current = new Rows(0, 0, () -> false, null);
  private Supplier<JsonObject> cells = JsonObject::new;
  private @Nullable JsonObject groupedColumns;

  /**
   * The lines that one order is made from. Only the check asks for NUL bytes, so only it pays for
   * the search.
   */
  record Rows(long line, long lastLine, BooleanSupplier haveNulBytes, @Nullable CsvRow first) {
    static Rows of(CsvRow row) {
      return new Rows(row.line(), row.lastLine(), row::hasNulBytes, row);
    }
  }

  CsvOrders(
      TextFile file, CsvHeader header, RawLines rawLines, ReadOptions options, OrderSink sink) {
    this.rawLines = rawLines;
    this.file = file;
    this.header = header;
    this.sink = sink;
    this.topic = options.topicOrDefault();
    this.shaping = options.csv().shaping();
    this.columns = header.namedColumns();
    this.names = columns.stream().map(header.shaped()::get).toList();
    this.headerHasNulBytes = names.stream().anyMatch(name -> name.indexOf(0) >= 0);
    this.values = new RowAsJson(columns, names);
    this.keys =
        header.keyColumns().size() < 2
            ? null
            : new RowAsJson(header.keyColumns(), options.keyNames());
  }

  @Override
  public void good(CsvRow read) {
    CsvRow row = withConstants(read);
    order(
        key(row),
        row.nulls() == null ? values.write(row) : Json.toBytes(cells(row, columns, names)),
        () -> cells(row, columns, names),
        Rows.of(row));
  }

  @Override
  public void bad(CsvRow row, Complaint problem) {
    bad(Rows.of(row), problem);
  }

  /** The value is null if it would be too large. */
  void order(
      byte @Nullable [] key, byte @Nullable [] value, Supplier<JsonObject> cells, Rows rows) {
    if (value == null || value.length > Order.MAX_BYTES) {
      bad(rows, new Complaint(Order.TOO_LARGE + " as JSON", "shorten the row"));
      return;
    }
    current = rows;
    this.cells = cells;
    sink.order(new Order(topic, key, value), this);
  }

  void bad(Rows rows, Complaint problem) {
    current = rows;
    sink.badOrder(this, problem);
  }

  /**
   * Adds the cells of {@code --set}, so that the row has one for each of the header's shaped names.
   */
  CsvRow withConstants(CsvRow row) {
    if (shaping.constants().isEmpty()) {
      return row;
    }
    int width = header.names().size();
    List<String> cells = new ArrayList<>(row.cells().subList(0, Math.min(width, row.size())));
    cells.addAll(Collections.nCopies(width - cells.size(), ""));
    BitSet nulls = row.nulls() == null ? new BitSet() : row.nulls().get(0, width);
    for (String constant : shaping.constants().values()) {
      nulls.set(cells.size(), constant.equals(shaping.nullText()));
      cells.add(constant);
    }
    return new CsvRow(
        row.line(), row.lastLine(), cells.toArray(String[]::new), nulls.isEmpty() ? null : nulls);
  }

  byte @Nullable [] key(CsvRow row) {
    if (keys != null) {
      return keys.write(row);
    }
    return header.keyColumns().isEmpty()
        ? null
        : row.cell(header.keyColumns().get(0)).getBytes(UTF_8);
  }

  static JsonObject cells(CsvRow row, List<Integer> columns, List<String> names) {
    List<@Nullable Object> cells = new ArrayList<>(columns.size());
    for (int column : columns) {
      cells.add(row.isNull(column) ? null : row.cell(column));
    }
    return new JsonObject(names, cells);
  }

  @Override
  public Place place() {
    return file.at(current.line());
  }

  @Override
  public Notation notation() {
    return header.separator() == ',' ? Notation.CELLS : Notation.NON_COMMA_CELLS;
  }

  @Override
  public JsonObject cells() {
    return cells.get();
  }

  void groupsInto(JsonObject columnsWithOneItem) {
    groupedColumns = columnsWithOneItem;
  }

  @Override
  public JsonObject columns() {
    return groupedColumns != null ? groupedColumns : cells();
  }

  @Override
  public String timestampText() {
    CsvRow row = requireNonNull(current.first());
    return row.isNull(header.timestampColumn()) ? "" : row.cell(header.timestampColumn());
  }

  @Override
  public Place headerPlace() {
    return file.at(header.line());
  }

  @Override
  public boolean hasNulBytes() {
    return current.haveNulBytes().getAsBoolean();
  }

  @Override
  public boolean headerHasNulBytes() {
    return headerHasNulBytes;
  }

  @Override
  public String text() {
    try {
      return rawLines.between(current.line(), current.lastLine());
    } catch (IOException e) {
      throw new FailureException(
          file.at(current.line()) + ": cannot read it again (" + e.getMessage() + ").", e);
    }
  }
}
