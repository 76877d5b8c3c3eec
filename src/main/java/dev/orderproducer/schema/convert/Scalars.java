package dev.orderproducer.schema.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.order.Row;
import dev.orderproducer.schema.convert.FieldType.Binary;
import dev.orderproducer.schema.convert.FieldType.Chrono;
import dev.orderproducer.schema.convert.FieldType.Decimal;
import dev.orderproducer.schema.convert.FieldType.ListOf;
import dev.orderproducer.schema.convert.FieldType.MapOf;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.FieldType.SymbolSet;
import dev.orderproducer.schema.convert.FieldType.Symbols;
import dev.orderproducer.schema.convert.FieldType.Whole;
import dev.orderproducer.wording.Quoted;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules for values that have no parts. */
final class Scalars {
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern SECONDS_TEXT = Pattern.compile("-?\\d{1,12}(\\.\\d{1,9})?s");
  private static final long MAX_DURATION_SECONDS = 315_576_000_000L;
  private static final Set<String> TRUE = Set.of("true", "t", "yes", "1");
  private static final Set<String> FALSE = Set.of("false", "f", "no", "0");

  private final Dates dates;

  private final @Nullable DecimalMark decimalMark;

  Scalars(ConversionOptions options) {
    this.dates = new Dates(options);
    this.decimalMark = options.decimalMark();
  }

  /** Converts a cell or a JSON string. The type must be one that text may stand for. */
  Object fromText(FieldType type, String typed, Row.Notation notation) throws ConversionException {
    if (type == Simple.STRING) {
      return notation == Row.Notation.TEXT
          ? Json.wellFormed(typed, ConversionException::new)
          : typed;
    }
    if (type == Simple.JSON_TEXT) {
      var unused =
          Converter.parse(Json.wellFormed(typed, ConversionException::new).getBytes(UTF_8));
      return typed;
    }
    if (type instanceof SymbolSet set) {
      return symbols(typed, set);
    }
    String text = typed.strip();
    if (type instanceof Chrono chrono) {
      return dates.convert(text, false, chrono);
    }
    if (type instanceof Symbols symbols) {
      return symbols.symbols().contains(typed) ? typed : symbol(text, symbols);
    }
    if (type instanceof Binary binary) {
      return binary(text, binary);
    }
    if (type == Simple.BOOLEAN) {
      String word = text.toLowerCase(Locale.ROOT);
      return require(
          TRUE.contains(word),
          TRUE.contains(word) || FALSE.contains(word),
          text,
          "is neither true nor false");
    }
    if (type == Simple.UUID) {
      return require(text, UUID_TEXT.matcher(text).matches(), text, "is not a UUID");
    }
    if (type == Simple.DURATION) {
      return duration(text);
    }
    return number(
        type,
        decimalMark != null
            ? NumberText.declared(text, decimalMark)
            : NumberText.undeclared(text, notation, type instanceof Whole));
  }

  Object fromNumber(FieldType type, JsonNumber number) throws ConversionException {
    if (type instanceof Chrono chrono) {
      return dates.convert(number.text(), true, chrono);
    }
    if (type instanceof Symbols symbols && symbols.open()) {
      return Numbers.whole(NumberText.ofJson(number.text()), Whole.INT);
    }
    if (!isNumeric(type)) {
      throw new ConversionException(
          Quoted.of(number.text()) + " is a number, where the schema has " + describe(type));
    }
    return type == Simple.NUMBER ? number : number(type, NumberText.ofJson(number.text()));
  }

  private static Object number(FieldType type, NumberText text) throws ConversionException {
    if (type instanceof Whole whole) {
      return Numbers.whole(text, whole);
    }
    if (type instanceof Decimal decimal) {
      return Numbers.decimal(text, decimal);
    }
    if (type == Simple.NUMBER) {
      return new JsonNumber(Numbers.decimal(text, Decimal.ANY).toPlainString());
    }
    if (type == Simple.FLOAT || type == Simple.DOUBLE) {
      return Numbers.floating(text, type == Simple.FLOAT);
    }
    throw new IllegalStateException("No text stands for " + type);
  }

  private static Duration duration(String text) throws ConversionException {
    if (!SECONDS_TEXT.matcher(text).matches()) {
      throw ConversionException.of(text, "is not a duration in seconds, such as 1.5s");
    }
    Duration duration = Duration.parse("PT" + text);
    return require(
        duration,
        duration.abs().toSeconds() <= MAX_DURATION_SECONDS,
        text,
        "is longer than the 10,000 years that a Duration holds");
  }

  static boolean isNumeric(FieldType type) {
    return type instanceof Whole
        || type instanceof Decimal
        || type == Simple.NUMBER
        || type == Simple.FLOAT
        || type == Simple.DOUBLE;
  }

  static String describe(FieldType type) {
    if (type instanceof Struct || type instanceof MapOf) {
      return "an object";
    }
    if (type instanceof ListOf) {
      return "an array";
    }
    if (type == Simple.NULL || type == Simple.BOOLEAN) {
      return type == Simple.NULL ? "only null" : "true or false";
    }
    return isNumeric(type) ? "a number" : "a string";
  }

  private static String symbol(String text, Symbols type) throws ConversionException {
    List<String> alike = type.symbols().stream().filter(text::equalsIgnoreCase).toList();
    if (alike.size() != 1) {
      throw ConversionException.of(text, "is none of " + Quoted.list(type.symbols()));
    }
    return alike.get(0);
  }

  private static String symbols(String text, SymbolSet type) throws ConversionException {
    for (String symbol : text.isEmpty() ? new String[0] : text.split(",", -1)) {
      if (!type.symbols().contains(symbol)) {
        throw ConversionException.of(
            symbol, "is none of " + Quoted.list(List.copyOf(type.symbols())));
      }
    }
    return text;
  }

  private static byte[] binary(String text, Binary type) throws ConversionException {
    try {
      byte[] bytes = Base64.getDecoder().decode(text);
      var unused =
          require(
              text, Base64.getEncoder().encodeToString(bytes).equals(text), text, "is not base64");
      return require(
          bytes,
          type.size() < 0 || bytes.length == type.size(),
          text,
          "is not the base64 of " + type.size() + " bytes");
    } catch (IllegalArgumentException e) {
      throw ConversionException.of(text, "is not base64");
    }
  }

  private static <T> T require(T value, boolean fits, String text, String otherwise)
      throws ConversionException {
    if (!fits) {
      throw ConversionException.of(text, otherwise);
    }
    return value;
  }
}
