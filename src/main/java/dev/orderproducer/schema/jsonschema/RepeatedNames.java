package dev.orderproducer.schema.jsonschema;

import com.fasterxml.jackson.core.JsonPointer;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.schema.BadSchemaException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Schemas that are put together by hand or by a script may give one name twice in an object. */
final class RepeatedNames {
  private static final Set<String> REMARKS = Set.of("description", "$comment");

  private RepeatedNames() {}

  /** The same schema with each name once. Refuses one in which the two definitions differ. */
  static @Nullable Object merged(@Nullable Object node, JsonPointer place) {
    if (node instanceof List<?> items) {
      return IntStream.range(0, items.size())
          .mapToObj(i -> merged(items.get(i), place.appendIndex(i)))
          .toList();
    }
    if (!(node instanceof JsonObject object)) {
      return node;
    }
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < object.size(); i++) {
      String name = object.name(i);
      Object value = merged(object.value(i), place.appendProperty(name));
      if (fields.containsKey(name)
          && !(REMARKS.contains(name) && value instanceof String)
          && !areEqual(fields.get(name), value)) {
        throw new BadSchemaException(
            "it defines " + place.appendProperty(name) + " twice, and the two differ; remove one");
      }
      fields.put(name, value);
    }
    return new JsonObject(new ArrayList<>(fields.keySet()), new ArrayList<>(fields.values()));
  }

  private static boolean areEqual(@Nullable Object one, @Nullable Object other) {
    return Arrays.equals(Json.toBytes(Json.sorted(one)), Json.toBytes(Json.sorted(other)));
  }
}
