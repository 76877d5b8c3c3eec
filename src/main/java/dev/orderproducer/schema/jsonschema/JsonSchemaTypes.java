package dev.orderproducer.schema.jsonschema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.schema.BadSchemaException;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Absent;
import dev.orderproducer.schema.convert.FieldType.Chrono;
import dev.orderproducer.schema.convert.FieldType.Field;
import dev.orderproducer.schema.convert.FieldType.ListOf;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.FieldType.Symbols;
import dev.orderproducer.schema.convert.FieldType.Union;
import dev.orderproducer.schema.convert.FieldType.Verbatim;
import dev.orderproducer.schema.convert.FieldType.Whole;
import java.net.URI;
import java.net.URLDecoder;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The field types that a JSON Schema implies. What they cannot say is left to the validator. */
final class JsonSchemaTypes {
  /** A schema, and the document that its references are relative to. */
  private record Located(JsonObject schema, String document) {}

  private final Documents documents;
  private final Set<Located> freeOfCircles = new HashSet<>();
  private final IdentityHashMap<JsonObject, FieldType> types = new IdentityHashMap<>();

  JsonSchemaTypes(Documents documents) {
    this.documents = documents;
  }

  /** The validator would never get out of schemas that apply each other to the same value. */
  private void refuseCircle(Located schema, Set<Located> applying) {
    if (!applying.add(schema)) {
      throw new BadSchemaException("it refers to itself without end");
    }
    if (freeOfCircles.add(schema)) {
      inPlace(schema, List.of("allOf", "anyOf", "oneOf", "not", "if", "then", "else"))
          .forEach(next -> refuseCircle(next, applying));
    }
    applying.remove(schema);
  }

  FieldType root() {
    return of(documents.tree(Documents.ROOT), Documents.ROOT);
  }

  private FieldType of(@Nullable Object node, String document) {
    if (!(node instanceof JsonObject schema)) {
      return Simple.ANY;
    }
    FieldType type = types.get(schema);
    if (type == null) {
      refuseCircle(new Located(schema, document), new HashSet<>());
      // Stands in until it is known, for a schema that is its own item or branch.
      types.put(schema, Simple.ANY);
      type = derive(schema, applying(new Located(schema, document), List.of("allOf")));
      types.put(schema, type);
    }
    return type;
  }

  /** A schema with those that its $ref and these keywords apply to the same value. */
  private List<Located> applying(Located start, List<String> keywords) {
    List<Located> all = new ArrayList<>(List.of(start));
    for (int i = 0; i < all.size(); i++) {
      inPlace(all.get(i), keywords).filter(found -> !all.contains(found)).forEach(all::add);
    }
    return all;
  }

  private Stream<Located> inPlace(Located parent, List<String> keywords) {
    return Stream.concat(
        parent.schema().text("$ref").flatMap(ref -> resolve(ref, parent.document())).stream(),
        keywords.stream().flatMap(keyword -> under(parent, keyword)));
  }

  private static Stream<Located> under(Located parent, String keyword) {
    return (parent.schema().get(keyword) instanceof JsonObject one
            ? Stream.of(one)
            : parent.schema().objects(keyword).stream())
        .map(schema -> new Located(schema, parent.document()));
  }

  private Optional<Located> resolve(String ref, String from) {
    String[] halves = ref.split("#", 2);
    String pointer =
        halves.length < 2 ? "" : URLDecoder.decode(halves[1].replace("+", "%2B"), UTF_8);
    Optional<String> document =
        halves[0].isEmpty()
            ? Optional.of(from)
            : documents
                .nameAt(halves[0])
                .or(() -> documents.nameAt(URI.create("/" + from).resolve(halves[0]).toString()));
    if (document.isEmpty() || !(pointer.isEmpty() || pointer.startsWith("/"))) {
      return Optional.empty();
    }
    Object node = documents.tree(document.get());
    for (JsonPointer rest = JsonPointer.compile(pointer); !rest.matches(); rest = rest.tail()) {
      int index = rest.getMatchingIndex();
      node =
          node instanceof JsonObject object
              ? object.get(rest.getMatchingProperty())
              : node instanceof List<?> items && index >= 0 && index < items.size()
                  ? items.get(index)
                  : null;
    }
    return node instanceof JsonObject schema
        ? Optional.of(new Located(schema, document.get()))
        : Optional.empty();
  }

  private static Optional<Located> having(List<Located> parts, String keyword) {
    return parts.stream().filter(part -> part.schema().names().contains(keyword)).findFirst();
  }

  private FieldType derive(JsonObject schema, List<Located> parts) {
    Optional<List<?>> values = having(parts, "enum").map(part -> asList(part.schema().get("enum")));
    List<?> allowed =
        values
            .or(
                () ->
                    having(parts, "const")
                        .map(part -> Collections.singletonList(part.schema().get("const"))))
            .orElse(List.of());
    List<String> symbols =
        allowed.stream().filter(String.class::isInstance).map(String.class::cast).toList();
    if (!symbols.isEmpty()
        && allowed.stream().allMatch(value -> value == null || value instanceof String)) {
      return symbols.size() < allowed.size()
          ? Union.nullable(new Symbols(symbols, false))
          : new Symbols(symbols, false);
    }
    List<Located> alternatives =
        parts.stream()
            .flatMap(part -> Stream.concat(under(part, "oneOf"), under(part, "anyOf")))
            .toList();
    List<?> names =
        having(parts, "type")
            .<List<?>>map(part -> asList(part.schema().get("type")))
            .orElse(List.of());
    boolean hasFields = having(parts, "properties").isPresent();
    if (!alternatives.isEmpty()
        && !hasFields
        && (names.isEmpty() || names.equals(List.of("object")))) {
      return union(
          alternatives.stream().map(branch -> of(branch.schema(), branch.document())).toList());
    }
    if (names.isEmpty()) {
      names =
          hasFields
              ? List.of("object")
              : allowed.stream().map(JsonSchemaTypes::typeName).distinct().toList();
    }
    return union(names.stream().map(name -> named(String.valueOf(name), schema, parts)).toList());
  }

  private static List<?> asList(@Nullable Object value) {
    return value instanceof List<?> list ? list : Collections.singletonList(value);
  }

  private static String typeName(@Nullable Object value) {
    return value instanceof JsonNumber
        ? "number"
        : value instanceof Boolean
            ? "boolean"
            : value instanceof String ? "string" : value == null ? "null" : "any";
  }

  private static FieldType union(List<FieldType> branches) {
    List<FieldType> flat =
        branches.stream()
            .flatMap(
                branch ->
                    branch instanceof Union inner ? inner.branches().stream() : Stream.of(branch))
            .distinct()
            .toList();
    if (flat.isEmpty() || flat.contains(Simple.ANY)) {
      return Simple.ANY;
    }
    return flat.size() == 1 ? flat.get(0) : new Union(flat, List.of());
  }

  private FieldType named(String name, JsonObject schema, List<Located> parts) {
    return switch (name) {
      case "null" -> Simple.NULL;
      case "boolean" -> Simple.BOOLEAN;
      case "integer" -> Whole.UNBOUNDED;
      case "number" -> Simple.NUMBER;
      case "string" ->
          switch (having(parts, "format")
              .flatMap(part -> part.schema().text("format"))
              .orElse("")) {
            case "date" -> new Chrono(Chrono.Kind.DATE, ChronoUnit.DAYS, Chrono.Storage.TEXT);
            case "date-time" ->
                new Chrono(Chrono.Kind.INSTANT, ChronoUnit.NANOS, Chrono.Storage.TEXT);
            default -> Simple.STRING;
          };
      case "array" ->
          new ListOf(
              having(parts, "items")
                  .filter(unused -> having(parts, "prefixItems").isEmpty())
                  .map(part -> of(part.schema().get("items"), part.document()))
                  .orElse(Simple.ANY));
      case "object" -> object(schema, parts);
      default -> Simple.ANY;
    };
  }

  private Struct object(JsonObject schema, List<Located> parts) {
    Struct struct = new Struct(true);
    types.put(schema, struct);
    List<?> required =
        parts.stream().flatMap(part -> asList(part.schema().get("required")).stream()).toList();
    List<Located> possible =
        applying(parts.get(0), List.of("allOf", "anyOf", "oneOf", "then", "else"));
    Map<String, List<Located>> declarations = new LinkedHashMap<>();
    for (Located part : Stream.concat(parts.stream(), possible.stream()).distinct().toList()) {
      part.schema()
          .object("properties")
          .names()
          .forEach(
              name -> declarations.computeIfAbsent(name, unused -> new ArrayList<>()).add(part));
    }
    declarations.forEach(
        (name, declaring) -> struct.add(field(name, declaring, parts, required.contains(name))));
    // A name that the schema does not mention is likelier a slip than an extension.
    Optional<Located> open =
        having(parts, "additionalProperties")
            .filter(part -> !Boolean.FALSE.equals(part.schema().get("additionalProperties")));
    if (having(parts, "patternProperties").isPresent()
        || (open.isEmpty() && declarations.isEmpty())) {
      struct.allowOthers(Simple.ANY);
    } else {
      open.ifPresent(
          part ->
              struct.allowOthers(of(part.schema().get("additionalProperties"), part.document())));
    }
    return struct;
  }

  /** Takes the schemas that declare it, and those of them that always apply. */
  private Field field(
      String name, List<Located> declaring, List<Located> always, boolean required) {
    Function<Located, FieldType> typeIn =
        part -> of(part.schema().object("properties").get(name), part.document());
    List<Located> certain = declaring.stream().filter(always::contains).toList();
    FieldType type =
        certain.stream()
            .map(typeIn)
            .filter(found -> found != Simple.ANY)
            .findFirst()
            .orElseGet(() -> union(declaring.stream().map(typeIn).toList()));
    Optional<Object> fallback =
        certain.stream()
            .flatMap(
                part ->
                    having(
                        applying(
                            new Located(
                                part.schema().object("properties").object(name), part.document()),
                            List.of("allOf")),
                        "default")
                        .stream())
            .<Object>map(part -> new Verbatim(part.schema().get("default")))
            .findFirst();
    return new Field(name, type, fallback.orElse(required ? null : Absent.FIELD));
  }
}
