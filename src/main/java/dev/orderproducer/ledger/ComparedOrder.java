package dev.orderproducer.ledger;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Order;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Spells an order in one way, so that a feed knows it when another export spells it otherwise. The
 * key topic stores hashes of the result, so this must never change.
 */
final class ComparedOrder {

  private ComparedOrder() {}

  static Order of(Order order, KeySpelling keys, boolean ignoresEmptyItems) {
    return new Order(
        order.topic(),
        order.key() == null ? null : keys.of(order.key()),
        value(order.value(), ignoresEmptyItems),
        order.headers(),
        order.partition(),
        order.timestamp());
  }

  /** The sequence of an object's fields says nothing, and neither do its spaces and escapes. */
  private static byte @Nullable [] value(byte @Nullable [] value, boolean ignoresEmptyItems) {
    return value == null
        ? null
        : objectIn(value)
            .map(row -> Json.toBytes(Json.sorted(columnsOf(row, ignoresEmptyItems))))
            .orElse(value);
  }

  /** A column is the same one if its name changes its letter case. */
  private static JsonObject columnsOf(JsonObject row, boolean ignoresEmptyItems) {
    JsonObject columns = new JsonObject();
    for (int i = 0; i < row.size(); i++) {
      columns.with(
          row.name(i).toLowerCase(Locale.ROOT),
          ignoresEmptyItems && row.value(i) instanceof List<?> items
              ? items.stream().filter(item -> !isEmptyItem(item)).toList()
              : row.value(i));
    }
    return columns;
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
