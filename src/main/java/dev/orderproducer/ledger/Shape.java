package dev.orderproducer.ledger;

import static java.util.stream.Collectors.joining;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How an input spells an order, beyond what the flags say.
 *
 * @param keyTypes for a key of several fields, {@code string} or {@code bare} for each of them,
 *     with commas between. Only JSON has bare ones, which are its numbers and booleans
 * @param columns those of a table after --rename and --set, and none for any other input
 */
public record Shape(boolean isJson, String keyTypes, List<String> columns) {
  static final Shape UNKNOWN = new Shape(false, "", List.of());

  public static Shape of(Order order, Row row) {
    return new Shape(
        row.notation() == Row.Notation.JSON, keyTypesOf(order), columnsOf(row.columns()));
  }

  /** The columns that rows are grouped by stand in place of their list. */
  private static List<String> columnsOf(@Nullable JsonObject row) {
    List<String> names = new ArrayList<>();
    for (int i = 0; row != null && i < row.size(); i++) {
      names.addAll(
          row.value(i) instanceof List<?> items
              ? columnsOf((JsonObject) items.get(0))
              : List.of(row.name(i)));
    }
    return names;
  }

  public static String keyTypesOf(Order order) {
    byte[] key = order.key();
    return Optional.ofNullable(key).flatMap(ComparedOrder::objectIn).stream()
        .flatMap(fields -> fields.values().stream())
        .map(field -> field instanceof String ? "string" : "bare")
        .collect(joining(","));
  }
}
