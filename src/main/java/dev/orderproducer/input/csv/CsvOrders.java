package dev.orderproducer.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.input.Shaping;
import dev.orderproducer.input.text.RawLines;
import dev.orderproducer.input.text.TextFile;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes an order of each row under one header. */
final class CsvOrders implements RowSink {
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

  private @Nullable JsonObject groupedColumns;

  /** The lines that one order is made from. */
  record Rows(CsvRow first, long lastLine, boolean laterOnesHaveNulBytes) {
    static Rows of(CsvRow row) {
      return new Rows(row, row.lastLine(), false);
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
    order(key(row), values.write(row), () -> cells(row, columns, names), Rows.of(row));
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
    sink.order(new Order(topic, key, value), new Cells(rows, cells));
  }

  void bad(Rows rows, Complaint problem) {
    sink.badOrder(new Cells(rows, JsonObject::new), problem);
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

  void groupsInto(JsonObject columnsWithOneItem) {
    groupedColumns = columnsWithOneItem;
  }

  /** The rows of one order, as the steps after the read see them. */
  private final class Cells implements Row {
    private final Rows rows;
    private final Supplier<JsonObject> cells;

    Cells(Rows rows, Supplier<JsonObject> cells) {
      this.rows = rows;
      this.cells = cells;
    }

    @Override
    public long heapBytes() {
      return rows.first().heapBytes();
    }

    @Override
    public Place place() {
      return file.at(rows.first().line());
    }

    @Override
    public Notation notation() {
      return header.separator() == ',' ? Notation.CELLS : Notation.NON_COMMA_CELLS;
    }

    @Override
    public JsonObject cells() {
      return cells.get();
    }

    @Override
    public JsonObject columns() {
      return groupedColumns != null ? groupedColumns : cells();
    }

    @Override
    public String timestampText() {
      CsvRow row = rows.first();
      return row.isNull(header.timestampColumn()) ? "" : row.cell(header.timestampColumn());
    }

    @Override
    public Place headerPlace() {
      return file.at(header.line());
    }

    @Override
    public boolean hasNulBytes() {
      return rows.laterOnesHaveNulBytes() || rows.first().hasNulBytes();
    }

    @Override
    public boolean headerHasNulBytes() {
      return headerHasNulBytes;
    }

    @Override
    public String text() {
      try {
        return rawLines.between(rows.first().line(), rows.lastLine());
      } catch (IOException e) {
        throw new FailureException(place() + ": cannot read it again (" + e.getMessage() + ").", e);
      }
    }
  }
}
