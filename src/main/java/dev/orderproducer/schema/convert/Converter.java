package dev.orderproducer.schema.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.schema.convert.FieldType.Chrono;
import dev.orderproducer.schema.convert.FieldType.Field;
import dev.orderproducer.schema.convert.FieldType.FieldValues;
import dev.orderproducer.schema.convert.FieldType.JsonOnly;
import dev.orderproducer.schema.convert.FieldType.ListOf;
import dev.orderproducer.schema.convert.FieldType.MapOf;
import dev.orderproducer.schema.convert.FieldType.NullValue;
import dev.orderproducer.schema.convert.FieldType.Opaque;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.FieldType.SymbolSet;
import dev.orderproducer.schema.convert.FieldType.Symbols;
import dev.orderproducer.schema.convert.FieldType.Union;
import dev.orderproducer.schema.convert.FieldType.Verbatim;
import dev.orderproducer.wording.Quoted;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns cells and plain JSON into the values of a {@link FieldType}. */
public final class Converter {
  /** Protobuf's readers take no more, and so the stack's size never decides. */
  public static final int MAX_DEPTH = 100;

  /** This is unchecked so that it passes through unions, where no other branch could do better. */
  private static final class TooDeepException extends RuntimeException {}

  /** How far the input may differ from the type. A union's branches are tried at each in turn. */
  enum Leeway {
    NONE,
    /** A JSON string may hold a number or a boolean. */
    QUOTED,
    /** In addition, fields that the schema lacks are left out. */
    DROPPING
  }

  private final Scalars scalars;
  private final Unions unions = new Unions(this);
  private final Leeway leeway;
  private final boolean keepsJsonTypes;
  private final ConversionOptions options;
  private final Map<Struct, Binding> latest = new HashMap<>();
  final List<String> dropped = new ArrayList<>();
  private int depth;

  /** With {@code keepsJsonTypes}, as under JSON Schema, "2" never becomes 2. */
  public Converter(ConversionOptions options, boolean keepsJsonTypes) {
    this.scalars = new Scalars(options);
    this.leeway = options.dropUnknown() ? Leeway.DROPPING : Leeway.QUOTED;
    this.keepsJsonTypes = keepsJsonTypes;
    this.options = options;
  }

  /**
   * The input is what {@link Json#parse} gives. In a notation of cells, it is a String or an object
   * of them.
   */
  public @Nullable Object convert(FieldType type, @Nullable Object input, Row.Notation notation)
      throws ConversionException {
    dropped.clear();

    unions.forget();
    depth = 0;
    try {
      Object value = convert(type, input, notation, leeway);
      if (!dropped.isEmpty()
          && input instanceof JsonObject object
          && dropped.containsAll(object.names())) {
        throw new ConversionException(
            "the schema has none of its fields",
            "check the schema, and that no wrapper holds the order");
      }
      return value;
    } catch (TooDeepException e) {
      throw new ConversionException(
          "it nests deeper than the limit of " + MAX_DEPTH + " levels for an order with a schema",
          "flatten it");
    }
  }

  /** What is wrong with every row that has this one's names. */
  public List<Complaint> problemsWithHeader(FieldType type, JsonObject row) {
    return HeaderFit.problems(type, row, options.unknownFields());
  }

  /**
   * Whether JSON has only names that the type knows or allows, and nothing that must be spelled
   * otherwise.
   */
  public boolean needsNothing(FieldType type, @Nullable Object json) {
    if (type instanceof Union union) {
      return json == null
          || union.branches().stream()
              .anyMatch(branch -> branch != Simple.NULL && needsNothing(branch, json));
    }
    if (type instanceof ListOf list && json instanceof List<?> items) {
      return items.stream().allMatch(item -> needsNothing(list.items(), item));
    }
    if (type instanceof Struct struct && json instanceof JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        int known = struct.names.exact(object.name(i));
        FieldType inner = known < 0 ? struct.others : struct.fields.get(known).type();
        if (inner == null || !needsNothing(inner, object.value(i))) {
          return false;
        }
      }
      return true;
    }
    boolean mayChange =
        DebeziumStrings.includes(type)
            || (options.dateFormat() != null
                && (type instanceof Chrono || type instanceof JsonOnly));
    return !mayChange || staysAsItIs(type, json);
  }

  private boolean staysAsItIs(FieldType type, @Nullable Object json) {
    try {
      Object value = convert(type, json, Row.Notation.JSON, Leeway.NONE);
      return value instanceof Verbatim || Objects.equals(value, json);
    } catch (ConversionException e) {
      return false;
    }
  }

  Verbatim verbatim(@Nullable Object json) {
    requireRoom(Json.depth(json));
    return new Verbatim(json);
  }

  private void requireRoom(int levels) {
    if (depth + levels > MAX_DEPTH) {
      throw new TooDeepException();
    }
  }

  /** The paths that the last conversion left out, with * for a map's key. */
  public List<String> dropped() {
    return dropped;
  }

  boolean isForKeys() {
    return options.unknownFields() == ConversionOptions.UnknownFields.REFUSED_IN_KEY;
  }

  boolean keepsJsonTypes() {
    return keepsJsonTypes;
  }

  static boolean isCells(Row.Notation notation) {
    return notation == Row.Notation.CELLS || notation == Row.Notation.NON_COMMA_CELLS;
  }

  static boolean isNullWord(String cell) {
    return cell.equals("NULL") || cell.equals("\\N");
  }

  static boolean hasParts(FieldType type) {
    return type instanceof Struct || type instanceof ListOf || type instanceof MapOf;
  }

  /** Whether a cell is this type's value whatever it says. */
  static boolean takesAsText(FieldType type, String cell) {
    return type == Simple.STRING
        || type == Simple.ANY
        || (type instanceof Symbols symbols && symbols.symbols().contains(cell));
  }

  @Nullable Object convert(
      FieldType type, @Nullable Object input, Row.Notation notation, Leeway leeway)
      throws ConversionException {
    if (type instanceof Union union) {
      return unions.choose(union, input, notation, leeway);
    }
    // A JSON Schema may name properties and still allow null, which its validator knows.
    if (type == Simple.ANY || (keepsJsonTypes && input == null && type instanceof Struct)) {
      return verbatim(input);
    }
    if (type instanceof NullValue only) {
      return input == null && !isCells(notation)
          ? only.symbols().symbols().get(0)
          : convert(only.symbols(), input, notation, leeway);
    }
    if (type instanceof Opaque opaque) {
      return raw(opaque, input, notation, leeway);
    }
    if (type instanceof JsonOnly connect) {
      return jsonOnly(connect, input, notation);
    }
    if (input instanceof String text && isCells(notation)) {
      return cell(type, text, notation, leeway);
    }
    if (input == null && type == Simple.NULL) {
      return null;
    }
    if (hasParts(type) && (input instanceof JsonObject || input instanceof List)) {
      requireRoom(1);
      depth++;
      try {
        return parts(type, input, notation, leeway);
      } finally {
        depth--;
      }
    }
    if (input instanceof JsonNumber number) {
      return scalars.fromNumber(type, number);
    }
    if (input instanceof Boolean && type == Simple.BOOLEAN) {
      return input;
    }
    if (input instanceof String text && takesString(type, leeway)) {
      return scalars.fromText(type, text, Row.Notation.TEXT);
    }
    throw misfit(type, input);
  }

  private @Nullable Object raw(
      Opaque type, @Nullable Object input, Row.Notation notation, Leeway leeway)
      throws ConversionException {
    Object given =
        isCells(notation) && input instanceof String text && text.startsWith("{")
            ? parse(text.getBytes(UTF_8))
            : input;
    if (given instanceof JsonObject object && object.names().equals(List.of(Opaque.RAW))) {
      return convert(type.base(), object.value(0), Row.Notation.JSON, leeway);
    }
    throw new ConversionException(
        "the schema marks it as " + type.annotation() + ", which is not known here in this form",
        "if you have the value as it is stored, give"
            + " it as {\"raw\": ...}, with bytes in base64");
  }

  private Verbatim jsonOnly(JsonOnly type, @Nullable Object input, Row.Notation notation)
      throws ConversionException {
    if (isCells(notation) || (options.dateFormat() != null && !type.title().endsWith("Decimal"))) {
      throw new ConversionException(
          "it is Connect's " + type.title() + ", which is not converted under a JSON Schema",
          Advice.of("give the orders as JSON that holds it as Connect writes it")
              .joined(
                  ", and ",
                  options.dateFormat() == null
                      ? Advice.NONE
                      : Advice.flag("--date-format", "no --date-format")));
    }
    return verbatim(input);
  }

  private Object parts(FieldType type, Object input, Row.Notation notation, Leeway leeway)
      throws ConversionException {
    if (input instanceof JsonObject object && type instanceof Struct struct) {
      return struct(struct, object, notation, leeway);
    }
    if (input instanceof JsonObject object && type instanceof MapOf map) {
      return map(map, object, notation, leeway);
    }
    if (input instanceof List<?> items && type instanceof ListOf list) {
      return list(list, items, notation, leeway);
    }
    throw misfit(type, input);
  }

  private static ConversionException misfit(FieldType type, @Nullable Object input) {
    return new ConversionException(
        describe(input) + ", where the schema has " + Scalars.describe(type));
  }

  private boolean takesString(FieldType type, Leeway leeway) {
    if (Scalars.isNumeric(type) || type == Simple.BOOLEAN) {
      return leeway != Leeway.NONE && !keepsJsonTypes;
    }
    return !hasParts(type) && type != Simple.NULL;
  }

  private static String describe(@Nullable Object input) {
    if (input instanceof String text) {
      return Quoted.of(text) + " is a string";
    }
    return "it is "
        + (input instanceof JsonObject ? "an object" : input instanceof List ? "an array" : input);
  }

  private @Nullable Object cell(FieldType type, String text, Row.Notation notation, Leeway leeway)
      throws ConversionException {
    if (!takesAsText(type, text) && isNullWord(text.strip())) {
      return convert(type, null, notation, leeway);
    }
    if (hasParts(type) || type == Simple.NULL) {
      return convert(type, parse(text.getBytes(UTF_8)), Row.Notation.JSON, leeway);
    }
    return scalars.fromText(type, text, notation);
  }

  /** Refuses one whose exponent would take too long to spell out. */
  public static BigDecimal exact(JsonNumber number) throws ConversionException {
    return Numbers.exact(NumberText.ofJson(number.text()), "a number");
  }

  public static @Nullable Object parse(byte[] text) throws ConversionException {
    try {
      return Json.parse(text);
    } catch (IOException e) {
      throw ConversionException.of(
          new String(text, UTF_8), "is not valid JSON, which the schema needs here");
    }
  }

  private FieldValues struct(Struct struct, JsonObject input, Row.Notation notation, Leeway leeway)
      throws ConversionException {
    Binding binding = latest.get(struct);
    if (binding == null || !binding.isFor(input.names(), isCells(notation))) {
      binding = new Binding(struct, input.names(), isCells(notation));
      latest.put(struct, binding);
    }
    for (int column : binding.unknownColumns) {
      // The header has been checked, so an empty one is the column of another branch.
      if (!(isCells(notation) && isNothing(input.value(column)))) {
        drop(struct, input.name(column), leeway);
      }
    }
    List<@Nullable Object> values = new ArrayList<>(binding.fields.size());
    for (int i = 0; i < binding.fields.size(); i++) {
      Field field = binding.fields.get(i);
      Binding.Source source = binding.sources.get(i);
      int before = dropped.size();
      try {
        values.add(
            source == null
                ? absent(field, "missing")
                : field(field, source.valueIn(input), notation, leeway));
      } catch (ConversionException e) {
        throw e.in(field.name());
      }
      droppedIn(field.name(), before);
    }
    return new FieldValues(binding.fields, values);
  }

  private void drop(Struct struct, String name, Leeway leeway) throws ConversionException {
    if (leeway != Leeway.DROPPING) {
      throw new ConversionException(
              "the schema has no such field",
              Advice.of(struct.names.adviceFor(name)).or(options.unknownFields().dropping()))
          .in(name);
    }
    dropped.add(name);
  }

  private void droppedIn(String step, int from) {
    for (int i = from; i < dropped.size(); i++) {
      dropped.set(i, step + "." + dropped.get(i));
    }
  }

  private @Nullable Object field(
      Field field, @Nullable Object input, Row.Notation notation, Leeway leeway)
      throws ConversionException {
    if (isCells(notation) && isEmpty(input, field.type())) {
      if (field.type().allowsNull()) {
        return convert(field.type(), null, notation, leeway);
      }
      boolean standsAsItIs =
          input instanceof String
              ? hasString(field.type()) && (keepsJsonTypes || field.type() != Simple.ANY)
              : field.whenAbsent() == null;
      if (!standsAsItIs) {
        return absent(field, "empty");
      }
    }
    return convert(field.type(), input, notation, leeway);
  }

  /** Spaces are a string's value, and with {@code --null} so is an empty cell. */
  private boolean isEmpty(@Nullable Object cells, FieldType type) {
    if (cells instanceof JsonObject group) {
      return IntStream.range(0, group.size())
          .allMatch(
              i ->
                  group.value(i) == null
                      || ("".equals(group.value(i))
                          && !(options.nullIsSpelled()
                              && Branches.hasStringAt(type, group.name(i)))));
    }
    return cells instanceof String text
        && (hasString(type) ? text.isEmpty() && !options.nullIsSpelled() : text.isBlank());
  }

  static boolean isNothing(@Nullable Object cell) {
    return cell == null || "".equals(cell);
  }

  static boolean hasString(FieldType type) {
    return type == Simple.STRING
        || type instanceof SymbolSet
        || (type instanceof Symbols symbols && symbols.symbols().contains(""))
        || type == Simple.ANY
        || (type instanceof Union union
            && union.branches().stream().anyMatch(Converter::hasString));
  }

  private @Nullable Object absent(Field field, String how) throws ConversionException {
    if (field.whenAbsent() != null) {
      return field.whenAbsent();
    }
    if (!field.type().allowsNull()) {
      throw new ConversionException("it is " + how + ", and the schema gives it no default");
    }
    return convert(field.type(), null, Row.Notation.JSON, Leeway.NONE);
  }

  private List<@Nullable Object> list(
      ListOf type, List<?> items, Row.Notation notation, Leeway leeway) throws ConversionException {
    List<@Nullable Object> values = new ArrayList<>(items.size());
    try {
      for (Object item : items) {
        if (!(isCells(notation)
            && item instanceof JsonObject row
            && fillsNoField(row, type.items()))) {
          values.add(convert(type.items(), item, notation, leeway));
        }
      }
    } catch (ConversionException e) {
      throw e.in("[" + values.size() + "]");
    }
    return values;
  }

  /** A grouped row is no item if the schema reads all of its cells as null, or drops them. */
  private boolean fillsNoField(JsonObject row, FieldType item) {
    boolean hasField = false;
    for (int i = 0; i < row.size(); i++) {
      boolean isField = Branches.knows(item, row.name(i));
      boolean isNothing =
          !(row.value(i) instanceof String cell)
              || cell.isBlank()
              || (isNullWord(cell.strip()) && !Branches.hasStringAt(item, row.name(i)));
      if (!isNothing
          && (isField
              || !options.dropUnknown()
              || !(item instanceof Struct struct)
              || struct.others != null)) {
        return false;
      }
      hasField |= isField;
    }
    return hasField;
  }

  private Map<Object, @Nullable Object> map(
      MapOf type, JsonObject input, Row.Notation notation, Leeway leeway)
      throws ConversionException {
    Map<Object, @Nullable Object> values = new LinkedHashMap<>();
    for (int i = 0; i < input.size(); i++) {
      try {
        Object key = scalars.fromText(type.keys(), input.name(i), Row.Notation.TEXT);
        if (values.containsKey(key)) {
          throw new ConversionException("it is given twice");
        }
        int before = dropped.size();
        values.put(key, convert(type.values(), input.value(i), notation, leeway));
        droppedIn("*", before);
      } catch (ConversionException e) {
        throw e.in(input.name(i));
      }
    }
    return values;
  }
}
