package dev.orderproducer.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.input.KeyField;
import dev.orderproducer.input.Shaping;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Place;
import dev.orderproducer.wording.Quoted;
import java.util.ArrayList;
import java.util.Arrays;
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

  /** The shared columns', and then the array's. */
  private final List<String> names;

  private @Nullable Group group;

  /** The rows of one key so far. */
  private static final class Group {
    final byte[] key;
    final CsvRow first;
    final List<JsonObject> items = new ArrayList<>();
    long lastLine;
    long chars;
    @Nullable String problem;

    Group(byte[] key, CsvRow first) {
      this.key = key;
      this.first = first;
    }
  }

  GroupedOrders(CsvOrders orders, Shaping.Group into, SeenKeys seen) throws BadInputException {
    this.orders = orders;
    this.header = orders.header;
    this.seen = seen;
    for (String column : into.columns()) {
      itemColumns.add(
          new KeyField(column).columnIn(header.shaped(), "--group-into", header.line()));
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
  }

  @Override
  public void good(CsvRow read) {
    CsvRow row = orders.withConstants(read);
    Group own = groupOf(row);
    for (int column : sharedColumns) {
      boolean empty = row.isNull(column) || row.cell(column).isEmpty();
      if (own.problem == null
          && !empty
          && (own.first.isNull(column) || !own.first.cell(column).equals(row.cell(column)))) {
        own.problem =
            "%s is %s on line %s and %s on line %s, which have the same key; mend one, or add the column to --group-into"
                .formatted(
                    header.shaped().get(column),
                    Quoted.of(own.first.cell(column)),
                    own.first.line(),
                    Quoted.of(row.cell(column)),
                    row.line());
      }
    }
    itemColumns.forEach(
        column ->
            own.chars +=
                header.shaped().get(column).length()
                    + row.cell(column).length()
                    + "'':'',".length());
    if (own.problem == null && own.chars > Order.MAX_BYTES) {
      own.problem = Order.TOO_LARGE + "; check --key-field";
    }
    if (own.problem == null) {
      own.items.add(CsvOrders.cells(row, itemColumns, itemNames));
    }
  }

  @Override
  public void bad(CsvRow read, String problem) {
    CsvRow row = orders.withConstants(read);
    // In a row of the wrong length, a key that has other cells before it may have moved.
    boolean inPlace =
        read.size() == header.names().size()
            || header.keyColumns().stream().allMatch(column -> column < header.keyColumns().size());
    if (header.blankKey(read) >= 0
        || !(inPlace || (group != null && Arrays.equals(group.key, orders.key(row))))) {
      orders.sink.problem(
          orders.file.at(row.line()),
          problem + ". It cannot be set aside, since its order is unknown");
      return;
    }
    Group own = groupOf(row);
    own.problem =
        requireNonNullElse(
            own.problem,
            (row.line() == own.first.line() ? "" : "on line " + row.line() + ", ") + problem);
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
                      "the key "
                          + Quoted.of(new String(key, UTF_8))
                          + " has had its rows at "
                          + earlier
                          + "; sort the rows by their key, so that each order's are together in one"
                          + " file"));
    }
    group.lastLine = row.lastLine();
    return group;
  }

  @Override
  public void end() {
    if (group != null && group.problem != null) {
      orders.bad(group.first.line(), group.lastLine, group.problem);
    } else if (group != null) {
      JsonObject cells = CsvOrders.cells(group.first, sharedColumns, names);
      cells.values().add(group.items);
      orders.order(group.key, Json.toBytes(cells), cells, group.first.line(), group.lastLine);
    }
    group = null;
  }
}
