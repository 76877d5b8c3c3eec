package dev.orderproducer.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.input.Shaping;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.ReadingRules;
import dev.orderproducer.order.SeenKeys;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import dev.orderproducer.wording.Quoted;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code --group-into}: makes one order of adjacent rows that have the same key. */
final class GroupedOrders implements RowSink {
  private final CsvOrders orders;
  private final CsvHeader header;
  private final SeenKeys seen;
  private final List<Integer> itemColumns = new ArrayList<>();
  private final List<String> itemNames;
  private final List<Integer> sharedColumns;

  /** The names of the shared columns, and then that of the array. */
  private final List<String> names;

  /**
   * Those of the item columns that show whether a row has an item. Keys and constants fill every
   * row.
   */
  private final List<Integer> tellingColumns;

  private final RowAsJson items;
  private final RowAsJson frames;
  private final ReadingRules rules;
  private @Nullable Group group;

  /** The rows of one key so far. */
  private static final class Group {
    final byte[] key;
    final CsvRow first;

    /** The items are kept as JSON, which takes far less heap than objects would. */
    final ByteArrayOutputStream items = new ByteArrayOutputStream();

    long lastLine;
    boolean laterRowsHaveNulBytes;
    @Nullable Complaint problem;

    /** Whether its only row has the wrong length, and so may have lost its key. */
    boolean unsure;

    Group(byte[] key, CsvRow first) {
      this.key = key;
      this.first = first;
    }

    CsvOrders.Rows rows() {
      return new CsvOrders.Rows(first, lastLine, laterRowsHaveNulBytes);
    }
  }

  GroupedOrders(CsvOrders orders, Shaping.Group into, SeenKeys seen, ReadingRules rules)
      throws BadInputException {
    this.orders = orders;
    this.rules = rules;
    this.header = orders.header;
    this.seen = seen;
    for (String column : into.columns()) {
      itemColumns.add(
          orders.shaping.columnIn(header.shaped(), column, "--group-into", header.line()));
    }
    this.itemNames = itemColumns.stream().map(header.shaped()::get).toList();
    this.sharedColumns =
        header.namedColumns().stream().filter(column -> !itemColumns.contains(column)).toList();
    this.names =
        Stream.concat(sharedColumns.stream().map(header.shaped()::get), Stream.of(into.name()))
            .toList();
    if (Set.copyOf(names).size() < names.size()
        || Set.copyOf(itemColumns).size() < itemColumns.size()) {
      throw new BadInputException(
          header.line(),
          "--group-into must name each column once, and call the array as no other column is"
              + " called");
    }
    if (itemColumns.contains(header.timestampColumn())) {
      throw new BadInputException(
          header.line(),
          "--timestamp-field names a column of the items, and an order has only one timestamp",
          Advice.flag("--timestamp-field", "name a column that all of an order's rows share"));
    }
    this.tellingColumns =
        itemColumns.stream()
            .filter(
                column -> column < header.names().size() && !header.keyColumns().contains(column))
            .toList();
    this.items = new RowAsJson(itemColumns, itemNames);
    this.frames = new RowAsJson(sharedColumns, names);
    CsvRow blank =
        new CsvRow(
            0, 0, Collections.nCopies(header.shaped().size(), "").toArray(String[]::new), null);
    JsonObject columns = CsvOrders.cells(blank, sharedColumns, names);
    columns.values().add(List.of(CsvOrders.cells(blank, itemColumns, itemNames)));
    orders.groupsInto(columns);
  }

  @Override
  public boolean hasItem(CsvRow row) {
    for (int column : tellingColumns) {
      if (column < row.size() && !row.isNull(column) && !row.isBlank(column)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void good(CsvRow read) {
    CsvRow row = orders.withConstants(read);
    Group own = groupOf(row);
    own.unsure = false;
    if (row.line() != own.first.line()) {
      compareSharedCells(own, row);
    }
    boolean hasItem = tellingColumns.isEmpty() || hasItem(row);
    if (own.problem == null && (hasItem || rules.keepsEmptyItems())) {
      addItem(own, items.write(row));
    }
  }

  private void compareSharedCells(Group own, CsvRow row) {
    for (int column : sharedColumns) {
      boolean empty = row.isNull(column) || row.cell(column).isEmpty();
      if (own.problem == null
          && !empty
          && (own.first.isNull(column) || !own.first.cell(column).equals(row.cell(column)))) {
        own.problem =
            new Complaint(
                "%s is %s on line %s and %s on line %s, which have the same key"
                    .formatted(
                        header.shaped().get(column),
                        shown(own.first, column),
                        own.first.line(),
                        Quoted.of(row.cell(column)),
                        row.line()),
                Advice.of("mend one")
                    .joined(", ", Advice.flag("--group-into", "add the column to --group-into"))
                    .or(Advice.flag("--rename", "drop it with --rename NAME=")));
      }
    }
  }

  private static void addItem(Group group, byte @Nullable [] item) {
    if (item == null || group.items.size() + item.length >= Order.MAX_BYTES) {
      group.problem =
          new Complaint(Order.TOO_LARGE, Advice.flag("--key-field", "check --key-field"));
      return;
    }
    if (group.items.size() > 0) {
      group.items.write(',');
    }
    group.items.writeBytes(item);
  }

  @Override
  public void bad(CsvRow read, Complaint problem) {
    if (header.blankKey(read) >= 0) {
      unknownOrder(
          read.line(),
          read.size() == header.names().size() && hasItem(read)
              ? problem.advising(
                  Advice.of(
                      "each row needs its key, so repeat the order's key in every row of its"
                          + " items"))
              : problem);
      return;
    }
    boolean unsure = read.size() != header.names().size() && !continues(read);
    Group own = groupOf(orders.withConstants(read));
    own.unsure = unsure;
    own.problem =
        requireNonNullElse(
            own.problem,
            problem.after(read.line() == own.first.line() ? "" : "on line " + read.line() + ", "));
  }

  @Override
  public boolean continues(CsvRow read) {
    return group != null
        && header.blankKey(read) < 0
        && Arrays.equals(group.key, orders.key(orders.withConstants(read)));
  }

  private void unknownOrder(long line, Complaint problem) {
    orders.sink.problem(
        orders.file.at(line),
        problem.advising(
            problem
                .advice()
                .joined(". ", Advice.of("It cannot be set aside, since its order is unknown"))));
  }

  private static String shown(CsvRow row, int column) {
    return row.isNull(column) ? "null" : Quoted.of(row.cell(column));
  }

  private Group groupOf(CsvRow row) {
    byte[] key = requireNonNullElse(orders.key(row), new byte[0]);
    if (group == null || !Arrays.equals(group.key, key)) {
      end();
      group = new Group(key, row);
      Place place = orders.file.at(row.line());
      seen.add(key, place)
          .ifPresent(
              earlier ->
                  orders.sink.problem(
                      place,
                      new Complaint(
                          "the key "
                              + Quoted.of(new String(key, UTF_8))
                              + " has had its rows at "
                              + earlier,
                          "sort the rows by their key, so that each order's are together in one"
                              + " file")));
    }
    group.lastLine = row.lastLine();
    group.laterRowsHaveNulBytes |= row.line() != group.first.line() && row.hasNulBytes();
    return group;
  }

  @Override
  public void end() {
    if (group != null && group.unsure) {
      unknownOrder(group.first.line(), requireNonNull(group.problem));
    } else if (group != null && group.problem != null) {
      orders.bad(group.rows(), group.problem);
    } else if (group != null) {
      byte[] value = frames.write(group.first, group.items.toByteArray());
      orders.order(group.key, value, () -> cellsOf(requireNonNull(value)), group.rows());
    }
    group = null;
  }

  private static JsonObject cellsOf(byte[] value) {
    try {
      return (JsonObject) requireNonNull(Json.parse(value));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
