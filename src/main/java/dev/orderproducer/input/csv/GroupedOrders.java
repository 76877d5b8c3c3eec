package dev.orderproducer.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.input.KeyField;
import dev.orderproducer.input.Shaping;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.SeenKeys;
import dev.orderproducer.wording.Quoted;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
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

    /** As JSON, which takes far less heap than the same items as objects. */
    final ByteArrayOutputStream items = new ByteArrayOutputStream();

    long lastLine;
    @Nullable String problem;

    /** Whether its only row has the wrong length, and so may have lost its key. */
    boolean unsure;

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
    own.unsure = false;
    for (int column : sharedColumns) {
      boolean empty = row.isNull(column) || row.cell(column).isEmpty();
      if (own.problem == null
          && !empty
          && (own.first.isNull(column) || !own.first.cell(column).equals(row.cell(column)))) {
        own.problem =
            "%s is %s on line %s and %s on line %s, which have the same key; mend one, add the column to --group-into, or drop it with --rename NAME="
                .formatted(
                    header.shaped().get(column),
                    shown(own.first, column),
                    own.first.line(),
                    Quoted.of(row.cell(column)),
                    row.line());
      }
    }
    if (own.problem == null) {
      addItem(own, Json.toBytes(CsvOrders.cells(row, itemColumns, itemNames)));
    }
  }

  private static void addItem(Group group, byte[] item) {
    if (group.items.size() + item.length >= Order.MAX_BYTES) {
      group.problem = Order.TOO_LARGE + "; check --key-field";
      return;
    }
    if (group.items.size() > 0) {
      group.items.write(',');
    }
    group.items.writeBytes(item);
  }

  @Override
  public void bad(CsvRow read, String problem) {
    if (header.blankKey(read) >= 0) {
      unknownOrder(read.line(), problem);
      return;
    }
    boolean unsure = read.size() != header.names().size() && !continues(read);
    Group own = groupOf(orders.withConstants(read));
    own.unsure = unsure;
    own.problem =
        requireNonNullElse(
            own.problem,
            (read.line() == own.first.line() ? "" : "on line " + read.line() + ", ") + problem);
  }

  @Override
  public boolean continues(CsvRow read) {
    return group != null
        && header.blankKey(read) < 0
        && Arrays.equals(group.key, orders.key(orders.withConstants(read)));
  }

  private void unknownOrder(long line, String problem) {
    orders.sink.problem(
        orders.file.at(line), problem + ". It cannot be set aside, since its order is unknown");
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
    if (group != null && group.unsure) {
      unknownOrder(group.first.line(), requireNonNull(group.problem));
    } else if (group != null && group.problem != null) {
      orders.bad(group.first.line(), group.lastLine, group.problem);
    } else if (group != null) {
      byte[] value = valueOf(group);
      orders.order(group.key, value, () -> cellsOf(value), group.first.line(), group.lastLine);
    }
    group = null;
  }

  /**
   * The array is the last field, so the items go before its closing bracket and the object's brace.
   */
  private byte[] valueOf(Group group) {
    JsonObject withoutItems = CsvOrders.cells(group.first, sharedColumns, names);
    withoutItems.values().add(List.of());
    byte[] frame = Json.toBytes(withoutItems);
    return ArrayUtils.insert(frame.length - "]}".length(), frame, group.items.toByteArray());
  }

  private static JsonObject cellsOf(byte[] value) {
    try {
      return (JsonObject) requireNonNull(Json.parse(value));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
