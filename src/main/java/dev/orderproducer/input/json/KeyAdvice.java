package dev.orderproducer.input.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.wording.Quoted;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What to tell the user about an object that has no key where it was looked for. */
final class KeyAdvice {
  private static final int MAX_DEPTH = 3;

  private final JsonObject object;

  KeyAdvice(byte[] text) {
    JsonObject parsed;
    try {
      parsed = Json.parse(text) instanceof JsonObject found ? found : new JsonObject();
    } catch (IOException e) {
      parsed = new JsonObject();
    }
    object = parsed;
  }

  List<String> names() {
    return object.names();
  }

  /** Whether it holds an array of objects and nothing else, so that it can hardly be an order. */
  boolean isMereWrapper() {
    Object inner = object;
    while (inner instanceof JsonObject only && only.size() == 1) {
      inner = only.value(0);
    }
    return isArrayOfObjects(inner) && unwrapping().isPresent();
  }

  /** How to get at the order, if this is what Kafka Connect's JSON converter writes. */
  Optional<String> ofConnectWrapper() {
    return Set.copyOf(object.names()).equals(Set.of("schema", "payload"))
        ? Optional.of(
            "this is Kafka Connect's wrapper, so take its payload out with jq -c .payload (jq 1.7"
                + " or later)")
        : Optional.empty();
  }

  private static boolean isArrayOfObjects(@Nullable Object value) {
    return value instanceof List<?> items && !items.isEmpty() && items.get(0) instanceof JsonObject;
  }

  /** How to get at orders that stand in an array inside it, as in a page of an API. */
  Optional<String> unwrapping() {
    // Before 1.7, jq rounds long numbers.
    return arrayPath(object, 1)
        .map(
            path ->
                "the array "
                    + path
                    + ", take them out with jq -c '"
                    + path.replace("'", "'\\''")
                    + "[]' (jq 1.7 or later)");
  }

  private static Optional<String> arrayPath(JsonObject object, int depth) {
    for (int i = 0; i < object.size(); i++) {
      String step =
          "."
              + (object.name(i).matches("[A-Za-z_]\\w*")
                  ? object.name(i)
                  : new String(Json.toBytes(object.name(i)), UTF_8));
      Optional<String> path =
          isArrayOfObjects(object.value(i))
              ? Optional.of(step)
              : depth < MAX_DEPTH && object.value(i) instanceof JsonObject inner
                  ? arrayPath(inner, depth + 1).map(step::concat)
                  : Optional.empty();
      if (path.isPresent()) {
        return path;
      }
    }
    return Optional.empty();
  }

  /**
   * What {@code --key-field} could be: the names of plain fields, and pointers to those inside
   * objects.
   */
  List<String> keyFields() {
    List<String> fields = new ArrayList<>();
    addFields(object, "", 1, fields);
    return fields;
  }

  private static void addFields(JsonObject object, String pointer, int depth, List<String> fields) {
    for (int i = 0; i < object.size() && fields.size() <= Quoted.LISTED; i++) {
      String path = pointer + "/" + object.name(i).replace("~", "~0").replace("/", "~1");
      if (object.value(i) instanceof JsonObject inner) {
        if (depth < MAX_DEPTH) {
          addFields(inner, path, depth + 1, fields);
        }
      } else if (!(object.value(i) instanceof List)) {
        fields.add(depth == 1 && !object.name(i).startsWith("/") ? object.name(i) : path);
      }
    }
  }
}
