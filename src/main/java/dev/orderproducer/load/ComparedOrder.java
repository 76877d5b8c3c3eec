package dev.orderproducer.load;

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

  static Order of(Order order, KeySpelling keys) {
    return new Order(
        order.topic(),
        order.key() == null ? null : keys.of(order.key()),
        value(order.value()),
        order.headers(),
        order.partition(),
        order.timestamp());
  }

  /** The sequence of an object's fields says nothing, and neither do its spaces and escapes. */
  private static byte @Nullable [] value(byte @Nullable [] value) {
    return value == null
        ? null
        : objectIn(value).map(object -> Json.toBytes(Json.sorted(columnsOf(object)))).orElse(value);
  }

  /**
   * A column's name may change its letter case, and releases up to 0.3.0 added empty items to
   * lists.
   */
  private static JsonObject columnsOf(JsonObject row) {
    JsonObject columns = new JsonObject();
    for (int i = 0; i < row.size(); i++) {
      columns.with(
          row.name(i).toLowerCase(Locale.ROOT),
          row.value(i) instanceof List<?> items
              ? items.stream().filter(item -> !isEmptyItem(item)).toList()
              : row.value(i));
    }
    return columns;
  }

  private static boolean isEmptyItem(@Nullable Object item) {
    return item instanceof JsonObject cells
        && cells.values().stream().allMatch(cell -> cell == null || "".equals(cell));
  }

  private static Optional<JsonObject> objectIn(byte[] text) {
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
