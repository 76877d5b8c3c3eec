package dev.orderproducer.schema.jsonschema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.networknt.schema.SpecificationVersion;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.lifecycle.Causes;
import dev.orderproducer.schema.BadSchemaException;
import dev.orderproducer.schema.SchemaText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON Schema and the references that came with it. Nothing else is ever read or fetched. */
public final class Documents {
  static final String ROOT = "schema:/schema.json";

  private static final Set<String> DATA = Set.of("const", "enum", "default", "examples");
  private static final Set<String> BY_NAME =
      Set.of(
          "properties",
          "patternProperties",
          "definitions",
          "$defs",
          "dependencies",
          "dependentSchemas",
          "dependentRequired");

  private final Map<String, String> texts;
  private final Map<String, Object> parsed = new HashMap<>();

  Documents(SchemaText schema) {
    texts = new LinkedHashMap<>(schema.references());
    texts.put(ROOT, schema.text());
  }

  /** The documents that a schema's text refers to, as it spells them. */
  public static List<String> referencesIn(String text) {
    Set<String> found = new LinkedHashSet<>();
    var unused =
        rewrite(
            parse(text),
            schema -> {
              schema.text("$ref").ifPresent(ref -> found.add(ref.replaceFirst("#.*", "")));
              return schema;
            });
    return found.stream().filter(name -> !name.isEmpty()).toList();
  }

  /** Changes each schema in a tree, but no value that only looks like one. */
  private static @Nullable Object rewrite(@Nullable Object node, UnaryOperator<JsonObject> change) {
    if (!(node instanceof JsonObject schema)) {
      return node instanceof List<?> items
          ? items.stream().map(item -> rewrite(item, change)).toList()
          : node;
    }
    JsonObject copy = new JsonObject();
    for (int i = 0; i < schema.size(); i++) {
      Object value = schema.value(i);
      if (BY_NAME.contains(schema.name(i)) && value instanceof JsonObject named) {
        value =
            new JsonObject(
                named.names(),
                named.values().stream().map(inner -> rewrite(inner, change)).toList());
      } else if (!DATA.contains(schema.name(i))) {
        value = rewrite(value, change);
      }
      copy.with(schema.name(i), value);
    }
    return change.apply(copy);
  }

  /** A registry knows no file's name, so references to it become local, unless its $id has it. */
  public static String selfContained(String text, String fileName) {
    boolean hasId =
        parse(text) instanceof JsonObject root
            && root.text("$id").filter(id -> ("/" + id).endsWith("/" + fileName)).isPresent();
    return hasId
        ? text
        : text.replaceAll(
            "(\"\\$ref\"\\s*:\\s*\")(\\./)?" + Pattern.quote(fileName) + "(#|(?=\"))", "$1#");
  }

  public static Object parse(String text) {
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
                        && object
                            .text("$id")
                            .or(() -> object.text("id"))
                            .filter(
                                id ->
                                    id.equals(address)
                                        || (!id.isEmpty() && address.endsWith("/" + id)))
                            .isPresent()))
        .max(Comparator.comparingInt(String::length));
  }

  Object tree(String name) {
    return parsed.computeIfAbsent(
        name,
        unused ->
            requireNonNull(
                RepeatedNames.merged(parse(requireNonNull(texts.get(name))), JsonPointer.empty())));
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

  /** As at Confluent, a draft that nobody knows is read as draft 7. */
  SpecificationVersion draftOf(String name) {
    String given = tree(name) instanceof JsonObject root ? root.text("$schema").orElse("") : "";
    if (given.isEmpty() && !name.equals(ROOT)) {
      return draftOf(ROOT);
    }
    String draft = given.replaceFirst("^https?:", "").replaceFirst("#$", "");
    return Stream.of(SpecificationVersion.values())
        .filter(
            known ->
                !draft.isEmpty() && known.getDialectId().replaceFirst("#$", "").endsWith(draft))
        .findFirst()
        .orElse(SpecificationVersion.DRAFT_7);
  }

  /**
   * Adapts the text to the validator, which knows nothing of Connect, and fails on an id after
   * draft 4.
   */
  String textAt(String address) {
    String name = nameAt(address).orElseThrow();
    SpecificationVersion draft = draftOf(name);
    return new String(Json.toBytes(rewrite(tree(name), schema -> adapted(schema, draft))), UTF_8);
  }

  private static JsonObject adapted(JsonObject schema, SpecificationVersion draft) {
    Map<String, @Nullable Object> keywords = new LinkedHashMap<>();
    IntStream.range(0, schema.size()).forEach(i -> keywords.put(schema.name(i), schema.value(i)));
    keywords.replace("$schema", draft.getDialectId());
    if (draft != SpecificationVersion.DRAFT_4) {
      keywords.remove("id");
    }
    schema
        .text("connect.type")
        .filter(type -> type.matches("int(8|16|32|64)"))
        .ifPresent(
            type -> {
              long most = Long.MAX_VALUE >> (Long.SIZE - Integer.parseInt(type.substring(3)));
              List<Object> all =
                  new ArrayList<>(schema.get("allOf") instanceof List<?> given ? given : List.of());
              all.add(new JsonObject().with("minimum", -most - 1).with("maximum", most));
              keywords.put("allOf", all);
            });
    return new JsonObject(new ArrayList<>(keywords.keySet()), new ArrayList<>(keywords.values()));
  }
}
