package dev.orderproducer.schema.jsonschema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.networknt.schema.SpecificationVersion;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.run.Causes;
import dev.orderproducer.schema.BadSchemaException;
import dev.orderproducer.schema.SchemaText;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON Schema and the references that came with it. Nothing else is ever read or fetched. */
public final class Documents {
  static final String ROOT = "schema:/schema.json";

  private final Map<String, String> texts;
  private final Map<String, Object> parsed = new HashMap<>();

  Documents(SchemaText schema) {
    texts = new LinkedHashMap<>(schema.references());
    texts.put(ROOT, schema.text());
  }

  /** The documents that a schema's text refers to, as it spells them. */
  public static List<String> referencesIn(String text) {
    Set<String> found = new LinkedHashSet<>();
    collect(parse(text), found);
    return found.stream().filter(name -> !name.isEmpty()).toList();
  }

  private static void collect(@Nullable Object node, Set<String> found) {
    if (node instanceof JsonObject object) {
      object.text("$ref").ifPresent(ref -> found.add(ref.replaceFirst("#.*", "")));
      IntStream.range(0, object.size()).forEach(i -> collect(object.value(i), found));
    } else if (node instanceof List<?> items) {
      items.forEach(item -> collect(item, found));
    }
  }

  private static Object parse(String text) {
    try {
      return requireNonNullElse(Json.parse(text.getBytes(UTF_8)), false);
    } catch (IOException e) {
      throw new BadSchemaException(
          "it is not valid JSON (" + Causes.rootMessage(e).lines().findFirst().orElse("") + ")");
    }
  }

  /** The name of the document at an address. A reference's name is often only the end of one. */
  Optional<String> nameAt(String address) {
    return texts.keySet().stream()
        .filter(
            name ->
                address.equals(name)
                    || address.endsWith("/" + name.replaceFirst("^(\\.{0,2}/)+", ""))
                    || (tree(name) instanceof JsonObject object
                        && object.text("$id").filter(address::equals).isPresent()))
        .max(Comparator.comparingInt(String::length));
  }

  Object tree(String name) {
    return parsed.computeIfAbsent(name, unused -> parse(requireNonNull(texts.get(name))));
  }

  /**
   * The validator asks before it loads anything, also from the class path, where it looks first.
   */
  boolean requireKnown(String address) {
    if (address.matches("(classpath|resource):.*") || nameAt(address).isEmpty()) {
      throw new BadSchemaException(
          "it refers to "
              + address.replaceFirst("^schema:/+", "")
              + ", which is neither among its references nor in its folder, and is never fetched");
    }
    return true;
  }

  /** For the validator. As at Confluent, a draft that nobody knows is read as draft 7. */
  String textAt(String address) {
    String name = nameAt(address).orElseThrow();
    if (!(tree(name) instanceof JsonObject object) || object.text("$schema").isEmpty()) {
      return requireNonNull(texts.get(name));
    }
    String draft =
        object.text("$schema").orElseThrow().replaceFirst("^https?:", "").replaceFirst("#$", "");
    String known =
        Stream.of(SpecificationVersion.values())
            .map(SpecificationVersion::getDialectId)
            .filter(id -> !draft.isEmpty() && id.replaceFirst("#$", "").endsWith(draft))
            .findFirst()
            .orElse(SpecificationVersion.DRAFT_7.getDialectId());
    JsonObject marked = new JsonObject();
    for (int i = 0; i < object.size(); i++) {
      marked.with(object.name(i), object.name(i).equals("$schema") ? known : object.value(i));
    }
    return new String(Json.toBytes(marked), UTF_8);
  }
}
