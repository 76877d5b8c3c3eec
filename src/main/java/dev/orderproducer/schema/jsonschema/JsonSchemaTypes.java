package dev.orderproducer.schema.jsonschema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.schema.BadSchemaException;
import dev.orderproducer.schema.convert.DebeziumStrings;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Absent;
import dev.orderproducer.schema.convert.FieldType.Chrono;
import dev.orderproducer.schema.convert.FieldType.Field;
import dev.orderproducer.schema.convert.FieldType.JsonOnly;
import dev.orderproducer.schema.convert.FieldType.ListOf;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.FieldType.Symbols;
import dev.orderproducer.schema.convert.FieldType.Union;
import dev.orderproducer.schema.convert.FieldType.Verbatim;
import dev.orderproducer.schema.convert.FieldType.Whole;
import dev.orderproducer.wording.Quoted;
import java.net.URI;
import java.net.URLDecoder;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The field types that a JSON Schema implies. What they cannot say is left to the validator. */
final class JsonSchemaTypes {
  /** A schema, and the document that its references are relative to. */
  private record Located(JsonObject schema, String document) {}

  private static final Pattern CONNECT_TYPE =
      Pattern.compile(
          "org\\.apache\\.kafka\\.connect\\.data\\.\\w+|io\\.debezium\\.(time\\.\\w+|data\\.(VariableScaleDecimal|Bits))");

  private final Documents documents;
  private final Set<Located> freeOfCircles = new HashSet<>();
  private final Map<List<Located>, FieldType> types = new HashMap<>();

  JsonSchemaTypes(Documents documents) {
    this.documents = documents;
  }

  /** The validator would never get out of schemas that apply each other to the same value. */
  private void refuseCircle(Located schema, Set<Located> applying) {
    if (!applying.add(schema)) {
      throw new BadSchemaException("it refers to itself without end");
    }
    if (freeOfCircles.add(schema)) {
      inPlace(
              schema,
              List.of(
                  "allOf",
                  "anyOf",
                  "oneOf",
                  "not",
                  "if",
                  "then",
                  "else",
                  "dependentSchemas",
                  "dependencies"))
          .forEach(next -> refuseCircle(next, applying));
    }
    applying.remove(schema);
  }

  FieldType root() {
    return of(documents.tree(Documents.ROOT), Documents.ROOT);
  }

  private FieldType of(@Nullable Object node, String document) {
    return of(
        node instanceof JsonObject schema ? List.of(new Located(schema, document)) : List.of());
  }

  /** The type of a value that all of these schemas apply to. */
  private FieldType of(List<Located> schemas) {
    List<Located> parts = applying(schemas, List.of("allOf"));
    FieldType type = types.get(parts);
    if (type == null) {
      schemas.forEach(schema -> refuseCircle(schema, new HashSet<>()));
      // Stands in until it is known, for a schema that is its own item or branch.
      types.put(parts, Simple.ANY);
      type = derive(parts);
      types.put(parts, type);
    }
    return type;
  }

  /** Adds to some schemas those that their $ref and these keywords apply to the same value. */
  private List<Located> applying(List<Located> start, List<String> keywords) {
    List<Located> all = new ArrayList<>(start);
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
            ? keyword.startsWith("depend") ? one.names().stream().map(one::object) : Stream.of(one)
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

  private FieldType derive(List<Located> parts) {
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
    return union(names.stream().map(name -> named(String.valueOf(name), parts)).toList());
  }

  private static List<?> asList(@Nullable Object value) {
    return value instanceof List<?> list ? list : Collections.singletonList(value);
  }

  private static String typeName(@Nullable Object value) {
    return value instanceof JsonNumber
        ? "number"
        : value instanceof Boolean
            ? "boolean"
            : value instanceof String
                ? "string"
                : value == null ? "null" : value instanceof List ? "array" : "object";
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

  private FieldType named(String name, List<Located> parts) {
    Optional<FieldType> debezium =
        parts.stream()
            .map(Located::schema)
            .flatMap(
                schema ->
                    DebeziumStrings.named(
                        schema.text("title").orElse(""),
                        schema.object("connect.parameters").text("allowed").orElse(""))
                        .stream())
            .findFirst();
    if (debezium.isPresent() && name.equals("string")) {
      return debezium.get();
    }
    Optional<String> connect =
        parts.stream()
            .flatMap(part -> part.schema().text("title").stream())
            .filter(title -> CONNECT_TYPE.matcher(title).matches())
            .findFirst();
    if (connect.isPresent() && !name.equals("null")) {
      return new JsonOnly(connect.get());
    }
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
      case "object" -> object(parts);
      default ->
          throw new BadSchemaException(
              "it has the type " + Quoted.of(name) + ", which JSON Schema lacks");
    };
  }

  private Struct object(List<Located> parts) {
    Struct struct = new Struct(true);
    types.put(parts, struct);
    List<?> required =
        parts.stream().flatMap(part -> asList(part.schema().get("required")).stream()).toList();
    List<Located> possible =
        applying(
            parts,
            List.of(
                "allOf",
                "anyOf",
                "oneOf",
                "if",
                "then",
                "else",
                "dependentSchemas",
                "dependencies"));
    Map<String, List<Located>> declarations = new LinkedHashMap<>();
    for (Located part : possible) {
      part.schema()
          .object("properties")
          .names()
          .forEach(
              name -> declarations.computeIfAbsent(name, unused -> new ArrayList<>()).add(part));
    }
    // A name that the schema does not mention is likelier a slip than an extension.
    FieldType others =
        others(parts)
            .or(() -> others(possible).map(unused -> Simple.ANY))
            .orElse(declarations.isEmpty() ? Simple.ANY : null);
    if (others != null) {
      struct.allowOthers(others);
    }
    declarations.forEach(
        (name, declaring) -> struct.add(field(name, declaring, parts, required.contains(name))));
    possible.stream()
        .flatMap(part -> mentioned(part.schema()))
        .distinct()
        .filter(name -> !declarations.containsKey(name))
        .forEach(
            name ->
                struct.add(
                    new Field(
                        name,
                        requireNonNullElse(others, Simple.ANY),
                        required.contains(name) ? null : Absent.FIELD)));
    return struct;
  }

  /** A schema that only the validator can find may have any names. */
  private Optional<FieldType> others(List<Located> parts) {
    boolean unseen =
        parts.stream()
            .anyMatch(
                part ->
                    part.schema()
                        .text("$ref")
                        .filter(ref -> resolve(ref, part.document()).isEmpty())
                        .isPresent());
    if (unseen
        || Stream.of("patternProperties", "$dynamicRef")
            .anyMatch(keyword -> having(parts, keyword).isPresent())) {
      return Optional.of(Simple.ANY);
    }
    return Stream.of("additionalProperties", "unevaluatedProperties")
        .flatMap(
            keyword ->
                parts.stream()
                    .flatMap(
                        part ->
                            Stream.ofNullable(part.schema().get(keyword))
                                .filter(rule -> !rule.equals(false))
                                .map(rule -> of(rule, part.document()))))
        .findFirst();
  }

  /** The names that a schema speaks of outside its properties. */
  private static Stream<String> mentioned(JsonObject schema) {
    Stream<Object> dependent =
        Stream.of("dependencies", "dependentRequired", "dependentSchemas")
            .map(schema::object)
            .flatMap(rules -> Stream.concat(rules.names().stream(), rules.values().stream()));
    return Stream.concat(Stream.ofNullable(schema.get("required")), dependent)
        .flatMap(names -> asList(names).stream())
        .filter(String.class::isInstance)
        .map(String.class::cast);
  }

  /**
   * Several schemas may declare one field. Those that always apply decide its type, if they can.
   */
  private Field field(
      String name, List<Located> declaring, List<Located> always, boolean required) {
    Function<Located, Located> own =
        part -> new Located(part.schema().object("properties").object(name), part.document());
    List<Located> certain = declaring.stream().filter(always::contains).map(own).toList();
    FieldType merged = of(certain);
    FieldType type =
        merged != Simple.ANY
            ? merged
            : union(declaring.stream().map(part -> of(List.of(own.apply(part)))).toList());
    Optional<Object> fallback =
        having(applying(certain, List.of("allOf")), "default")
            .filter(part -> part.schema().get("default") != null || type.allowsNull())
            .map(part -> new Verbatim(part.schema().get("default")));
    return new Field(name, type, fallback.orElse(required ? null : Absent.FIELD));
  }
}
