package dev.orderproducer.schema.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The named types that a schema's text defines and uses, which is how one file needs another. */
public final class AvroNames {
  private static final Set<String> NAMED = Set.of("record", "error", "enum", "fixed");
  private static final Set<String> BUILT_IN =
      Set.of("null", "boolean", "int", "long", "float", "double", "bytes", "string");

  private final Set<String> defined = new LinkedHashSet<>();
  private final Set<String> used = new LinkedHashSet<>();

  public AvroNames(String text) {
    try {
      visit(Json.parse(text.getBytes(UTF_8)), "");
    } catch (IOException ignored) {
      // Avro's parser says what is wrong.
    }
  }

  /** Whether JSON that might be a JSON Schema can only be Avro's. */
  public static boolean isAvro(@Nullable Object json) {
    if (!(json instanceof JsonObject object)) {
      return json instanceof String
          || (json instanceof List<?> branches && branches.stream().anyMatch(AvroNames::isAvro));
    }
    String type = object.text("type").orElse("");
    return NAMED.contains(type)
        || type.matches("map|int|long|float|double|bytes")
        || object.names().contains("logicalType")
        || (type.equals("array") && isAvro(object.get("items")));
  }

  public boolean isSchemaOf(String fullName) {
    return defined.stream().findFirst().filter(fullName::equals).isPresent();
  }

  public List<String> undefined() {
    return used.stream().filter(name -> !defined.contains(name)).toList();
  }

  private void visit(@Nullable Object schema, String namespace) {
    if (schema instanceof String name && !BUILT_IN.contains(name)) {
      used.add(fullName(name, namespace));
    } else if (schema instanceof List<?> branches) {
      branches.forEach(branch -> visit(branch, namespace));
    } else if (schema instanceof JsonObject object) {
      String type = object.text("type").orElse("");
      if (NAMED.contains(type)) {
        String name =
            fullName(object.text("name").orElse(""), object.text("namespace").orElse(namespace));
        defined.add(name);
        object
            .objects("fields")
            .forEach(
                field ->
                    visit(
                        field.get("type"), name.substring(0, Math.max(0, name.lastIndexOf('.')))));
      } else {
        visit(
            object.get(type.equals("array") ? "items" : type.equals("map") ? "values" : "type"),
            namespace);
      }
    }
  }

  private static String fullName(String name, String namespace) {
    return name.contains(".") || namespace.isEmpty() ? name : namespace + "." + name;
  }
}
