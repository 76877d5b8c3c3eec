package dev.orderproducer.schema.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Row;
import dev.orderproducer.schema.convert.FieldType.Field;
import dev.orderproducer.schema.convert.FieldType.FieldValues;
import dev.orderproducer.schema.convert.FieldType.ListOf;
import dev.orderproducer.schema.convert.FieldType.MapOf;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns cells and plain JSON into the values of a {@link FieldType}. */
public final class Converter {
  private static final int MAX_BINDINGS = 1000;

  /** Protobuf's readers take no more, and so the stack's size never decides. */
  private static final int MAX_DEPTH = 100;

  /** Unchecked, since no other branch of a union could do better. */
  private static final class TooDeepException extends RuntimeException {}

  /** How far the input may differ from the type. A union's branches are tried at each in turn. */
  enum Leeway {
    NONE,
    /** A JSON string may hold a number or a boolean. */
    QUOTED,
    /** And fields that the schema lacks are left out. */
    DROPPING
  }

  private record Latest(List<String> names, Binding binding) {}

  private record BindingKey(Struct struct, List<String> names, boolean nests) {}

  private final Scalars scalars;
  private final Unions unions = new Unions(this);
  private final Leeway leeway;
  private final boolean keepsJsonTypes;
  private final Map<BindingKey, Binding> bindings = new HashMap<>();
  private final Map<Struct, Latest> latest = new HashMap<>();
  final List<String> dropped = new ArrayList<>();
  private int depth;

  /** With {@code keepsJsonTypes}, as under JSON Schema, "2" never becomes 2. */
  public Converter(ConversionOptions options, boolean keepsJsonTypes) {
    this.scalars = new Scalars(options);
    this.leeway = options.dropUnknown() ? Leeway.DROPPING : Leeway.QUOTED;
    this.keepsJsonTypes = keepsJsonTypes;
  }

  /**
   * Takes what {@link Json#parse} gives, or in a notation of cells a String or an object of them.
   */
  public @Nullable Object convert(FieldType type, @Nullable Object input, Row.Notation notation)
      throws ConversionException {
    dropped.clear();
    unions.forget();
    depth = 0;
    try {
      return convert(type, input, notation, leeway);
    } catch (TooDeepException e) {
      throw new ConversionException(
          "it nests deeper than the limit of "
              + MAX_DEPTH
              + " levels for an order with a schema; flatten it");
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

  /** The names that the last conversion left out. */
  public List<String> dropped() {
    return dropped;
  }

  boolean keepsJsonTypes() {
    return keepsJsonTypes;
  }

  static boolean isCells(Row.Notation notation) {
    return notation == Row.Notation.CELLS || notation == Row.Notation.SEMICOLON_CELLS;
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
    if (type == Simple.ANY) {
      return verbatim(input);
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

  private Object parts(FieldType type, Object input, Row.Notation notation, Leeway leeway)
      throws ConversionException {
    if (input instanceof JsonObject object && type instanceof Struct struct) {
      return struct(struct, object, notation, leeway);
    }
    if (input instanceof JsonObject object && type instanceof MapOf map) {
      return map(map, object, notation, leeway);
    }
    if (input instanceof List<?> items && type instanceof ListOf list) {
      return list(list, items, leeway);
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
    return Numbers.exact(number.text(), "a number", Row.Notation.JSON);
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
    Binding binding = binding(struct, input.names(), isCells(notation));
    if (!binding.unknown.isEmpty()) {
      if (leeway != Leeway.DROPPING) {
        throw binding.unknownField();
      }
      dropped.addAll(binding.unknown);
    }
    List<@Nullable Object> values = new ArrayList<>(binding.fields.size());
    for (int i = 0; i < binding.fields.size(); i++) {
      Field field = binding.fields.get(i);
      Binding.Source source = binding.sources.get(i);
      try {
        values.add(
            source.columns().isEmpty()
                ? absent(field, "missing")
                : field(field, source.valueIn(input), notation, leeway));
      } catch (ConversionException e) {
        throw e.in(field.name());
      }
    }
    return new FieldValues(binding.fields, values);
  }

  @SuppressWarnings("ReferenceEquality") // The rows of a table share one list of names.
  private Binding binding(Struct struct, List<String> names, boolean nests)
      throws ConversionException {
    Latest known = latest.get(struct);
    if (known != null && known.names() == names) {
      return known.binding();
    }
    BindingKey key = new BindingKey(struct, names, nests);
    Binding binding = bindings.get(key);
    if (binding == null) {
      binding = new Binding(struct, names, nests);
      if (bindings.size() < MAX_BINDINGS
          && names.size() <= 2 * struct.fields.size() + MAX_BINDINGS) {
        bindings.put(key, binding);
      }
    }
    latest.put(struct, new Latest(names, binding));
    return binding;
  }

  private @Nullable Object field(
      Field field, @Nullable Object input, Row.Notation notation, Leeway leeway)
      throws ConversionException {
    if (isCells(notation) && isEmpty(input, field.type())) {
      if (allowsNull(field.type())) {
        return convert(field.type(), null, notation, leeway);
      }
      boolean standsAsItIs =
          input instanceof String ? hasString(field.type()) : field.whenAbsent() == null;
      if (!standsAsItIs) {
        return absent(field, "empty");
      }
    }
    return convert(field.type(), input, notation, leeway);
  }

  /** Spaces are a string's value, and nothing in any other cell. */
  private static boolean isEmpty(@Nullable Object cells, FieldType type) {
    if (cells instanceof JsonObject group) {
      return IntStream.range(0, group.size()).allMatch(i -> "".equals(group.value(i)));
    }
    return cells instanceof String text && (text.isEmpty() || (text.isBlank() && !hasString(type)));
  }

  static boolean hasString(FieldType type) {
    return type == Simple.STRING
        || type == Simple.ANY
        || (type instanceof Union union
            && union.branches().stream().anyMatch(Converter::hasString));
  }

  private static boolean allowsNull(FieldType type) {
    return type == Simple.NULL
        || (type instanceof Union union && union.branches().contains(Simple.NULL));
  }

  private @Nullable Object absent(Field field, String how) throws ConversionException {
    if (field.whenAbsent() != null) {
      return field.whenAbsent();
    }
    if (!allowsNull(field.type())) {
      throw new ConversionException("it is " + how + ", and the schema gives it no default");
    }
    return convert(field.type(), null, Row.Notation.JSON, Leeway.NONE);
  }

  private List<@Nullable Object> list(ListOf type, List<?> items, Leeway leeway)
      throws ConversionException {
    List<@Nullable Object> values = new ArrayList<>(items.size());
    try {
      for (Object item : items) {
        values.add(convert(type.items(), item, Row.Notation.JSON, leeway));
      }
    } catch (ConversionException e) {
      throw e.in("[" + values.size() + "]");
    }
    return values;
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
        values.put(key, convert(type.values(), input.value(i), notation, leeway));
      } catch (ConversionException e) {
        throw e.in(input.name(i));
      }
    }
    return values;
  }
}
