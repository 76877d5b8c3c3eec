package dev.orderproducer.ledger;

import static java.util.stream.Collectors.joining;

import dev.orderproducer.order.Order;
import dev.orderproducer.order.Row;
import java.util.Optional;

/**
 * How an input spells an order, beyond what the flags say.
 *
 * @param keyTypes for a key of several fields, {@code string} or {@code bare} for each of them,
 *     with commas between. Only JSON has bare ones, which are its numbers and booleans
 */
public record Shape(boolean isJson, String keyTypes) {
  static final Shape UNKNOWN = new Shape(false, "");

  public static Shape of(Order order, Row row) {
    return new Shape(row.notation() == Row.Notation.JSON, keyTypesOf(order));
  }

  public static String keyTypesOf(Order order) {
    byte[] key = order.key();
    return Optional.ofNullable(key).flatMap(ComparedOrder::objectIn).stream()
        .flatMap(fields -> fields.values().stream())
        .map(field -> field instanceof String ? "string" : "bare")
        .collect(joining(","));
  }
}
