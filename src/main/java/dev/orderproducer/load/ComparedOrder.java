package dev.orderproducer.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Order;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Spells an order in one way, so that a feed knows it when another export spells it otherwise. The
 * key topic stores hashes of the result, so this must never change.
 */
final class ComparedOrder {
  private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,100}(\\.\\d{1,100})?");

  private ComparedOrder() {}

  static Order of(Order order, NumbersInKey numbers) {
    return new Order(
        order.topic(),
        key(order.key(), numbers),
        value(order.value()),
        order.headers(),
        order.partition(),
        order.timestamp());
  }

  /** A schema that takes a key's field as a number makes one key of 7 and 007. */
  private static byte @Nullable [] key(byte @Nullable [] key, NumbersInKey numbers) {
    if (key == null || numbers.positions().isEmpty()) {
      return key;
    }
    if (numbers.fields() == 1) {
      return shortest(new String(key, UTF_8)).getBytes(UTF_8);
    }
    return objectIn(key).map(fields -> Json.toBytes(withShortest(fields, numbers))).orElse(key);
  }

  private static JsonObject withShortest(JsonObject fields, NumbersInKey numbers) {
    JsonObject shortened = new JsonObject();
    for (int i = 0; i < fields.size(); i++) {
      Object field = fields.value(i);
      shortened.with(
          fields.name(i),
          field instanceof String text && numbers.positions().contains(i) ? shortest(text) : field);
    }
    return shortened;
  }

  private static String shortest(String number) {
    return NUMBER.matcher(number).matches()
        ? new BigDecimal(number).stripTrailingZeros().toPlainString()
        : number;
  }

  /** The sequence of an object's fields says nothing, and neither do its spaces and escapes. */
  private static byte @Nullable [] value(byte @Nullable [] value) {
    return value == null
        ? null
        : objectIn(value).map(object -> Json.toBytes(Json.sorted(object))).orElse(value);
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
