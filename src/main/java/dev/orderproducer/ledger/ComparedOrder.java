package dev.orderproducer.ledger;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Order;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Spells an order in one way, so that a feed knows it when another export spells it otherwise. The
 * key topic stores hashes of the result, so this must never change.
 */
final class ComparedOrder {
  /** An input whose objects keep changing their names is not worth preparing for. */
  private static final int MAX_FLAT_ROWS = 64;

  private final boolean ignoresEmptyItems;
  private final boolean tellsAlikeNamesApart;
  private final Map<List<String>, FlatRow> flatRows = new HashMap<>();
  private @Nullable FlatRow latest;

  ComparedOrder(Set<StoredKeys.Spelling> spellings) {
    this.ignoresEmptyItems = spellings.contains(StoredKeys.Spelling.WITHOUT_EMPTY_ITEMS);
    this.tellsAlikeNamesApart = spellings.contains(StoredKeys.Spelling.WITH_CASE_OF_ALIKE_NAMES);
  }

  Order of(Order order, KeySpelling keys) {
    return new Order(
        order.topic(),
        order.key() == null ? null : keys.of(order.key()),
        order.value() == null ? null : value(order.value()),
        order.headers(),
        order.partition(),
        order.timestamp());
  }

  /** The sequence of an object's fields says nothing, and neither do its spaces and escapes. */
  private byte[] value(byte[] value) {
    byte[] flat = latest == null ? null : latest.respelled(value);
    return flat != null ? flat : objectIn(value).map(this::respelled).orElse(value);
  }

  private byte[] respelled(JsonObject row) {
    latest = flatRows.get(row.names());
    List<String> names = latest != null ? latest.respelledNames : respelled(row.names());
    if (latest == null && row.size() > 0 && flatRows.size() < MAX_FLAT_ROWS) {
      latest = new FlatRow(row.names(), names);
      flatRows.put(row.names(), latest);
    }
    if (ignoresEmptyItems) {
      row.values().replaceAll(ComparedOrder::withoutEmptyItems);
    }
    return Json.toBytes(Json.sorted(new JsonObject(names, row.values())));
  }

  /** A column is the same one if its name changes its letter case, but t is not its neighbour T. */
  private List<String> respelled(List<String> names) {
    List<String> lower = names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    return tellsAlikeNamesApart && new HashSet<>(lower).size() < new HashSet<>(names).size()
        ? names
        : lower;
  }

  private static @Nullable Object withoutEmptyItems(@Nullable Object value) {
    return value instanceof List<?> items
        ? items.stream().filter(item -> !isEmptyItem(item)).toList()
        : value;
  }

  private static boolean isEmptyItem(@Nullable Object item) {
    return item instanceof JsonObject cells
        && cells.values().stream().allMatch(cell -> cell == null || "".equals(cell));
  }

  static Optional<JsonObject> objectIn(byte[] text) {
    if (text.length == 0 || text[0] != '{') {
      return Optional.empty();
    }
    try {
      return Optional.ofNullable((JsonObject) Json.parse(text));
    } catch (IOException e) {
      // Text that is no JSON is compared byte for byte.
      return Optional.empty();
    }
  }
}
