package dev.orderproducer.schema.convert;

import dev.orderproducer.order.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text to numbers. Nothing is rounded, and a spelling with two readings is refused. */
public final class Numbers {
  static final int MAX_DIGITS = 1000;
  private static final int INT_DIGITS = 9;
  private static final int LONG_DIGITS = 18;
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][+-]?\\d{1,9})?");
  private static final Pattern ONE_GROUP = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern GROUPED =
      Pattern.compile("[+-]?\\d{1,3}([.,'’_\\h]\\d{2,3})*[.,'’_\\h]\\d{3}([.,]\\d+)?");
  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

  private Numbers() {}

  /** The notation is JSON for a JSON number, whose spelling has only one reading. */
  static Object whole(String text, FieldType.Whole type, Row.Notation notation)
      throws ConversionException {
    BigDecimal number = exact(text, "a whole number", notation);
    if (number.scale() != 0 && notation != Row.Notation.JSON) {
      refuseExponent(text, true);
      refuseOneGroup(text);
    }
    if (number.scale() > 0 && number.stripTrailingZeros().scale() > 0) {
      throw ConversionException.of(text, "is not a whole number");
    }
    if (number.scale() == 0
        && number.precision() <= INT_DIGITS
        && number.signum() >= 0
        && type.bits() >= Integer.SIZE) {
      return number.longValue();
    }
    BigInteger whole = number.toBigInteger();
    if (type.signed()
        ? whole.bitLength() >= type.bits()
        : whole.signum() < 0 || whole.bitLength() > type.bits()) {
      throw ConversionException.of(
          text,
          "does not fit " + (type.signed() ? "a " : "an unsigned ") + type.bits() + "-bit integer");
    }
    return whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : whole;
  }

  static BigDecimal decimal(String text, FieldType.Decimal type, Row.Notation notation)
      throws ConversionException {
    BigDecimal number = exact(text, "a number", notation);
    refuseExponent(
        text, notation != Row.Notation.JSON && (number.scale() < 0 || text.indexOf('+') > 0));
    int scale = type.scale().orElse(number.scale());
    if (number.scale() > scale
        && number.signum() != 0
        && number.stripTrailingZeros().scale() > scale) {
      throw ConversionException.of(
          text, "has more decimal places than the " + scale + " that the schema allows");
    }
    BigDecimal scaled = number.setScale(scale, RoundingMode.UNNECESSARY);
    if (scaled.precision() > type.precision()) {
      throw ConversionException.of(
          text, "has more digits than decimal(%s,%s) holds".formatted(type.precision(), scale));
    }
    return scaled;
  }

  private static void refuseExponent(String text, boolean mayHideDigits)
      throws ConversionException {
    if (mayHideDigits && (text.contains("e") || text.contains("E"))) {
      throw ConversionException.of(
          text,
          "has an exponent, as when a spreadsheet has rounded a long number",
          "export all of its" + " digits");
    }
  }

  /** The nearest Float or Double. */
  static Object floating(String text, boolean single, Row.Notation notation)
      throws ConversionException {
    boolean named = NOT_FINITE.contains(text);
    boolean zero = named || exact(text, "a number", notation).signum() == 0;
    String plain = text.replace(',', '.');
    Number nearest = single ? (Number) Float.valueOf(plain) : (Number) Double.valueOf(plain);
    if (!zero && (Double.isInfinite(nearest.doubleValue()) || nearest.doubleValue() == 0)) {
      throw ConversionException.of(
          text,
          "is too %s for a %s"
              .formatted(
                  nearest.doubleValue() == 0 ? "small" : "large", single ? "float" : "double"));
    }
    return nearest;
  }

  static BigDecimal exact(String text, String wanted, Row.Notation notation)
      throws ConversionException {
    BigDecimal number = plainDigits(text);
    if (number != null && (number.scale() != 3 || notation != Row.Notation.SEMICOLON_CELLS)) {
      return number;
    }
    if (text.length() > MAX_DIGITS || !NUMBER.matcher(text).matches()) {
      throw text.length() <= MAX_DIGITS && GROUPED.matcher(text).matches()
          ? ConversionException.of(
              text, "has grouped digits", "write it without the marks between them")
          : ConversionException.of(text, "is not " + wanted);
    }
    if (text.contains(",") || notation == Row.Notation.SEMICOLON_CELLS) {
      refuseOneGroup(text);
    }
    number = new BigDecimal(text.replace(',', '.'));
    if (Math.abs(number.scale()) > MAX_DIGITS) {
      throw ConversionException.of(text, "would take more than 1,000 digits");
    }
    return number;
  }

  /** Whether its one mark, as in 1.500 or 1,500, could stand between groups of digits. */
  public static boolean mayBeOneGroup(String text) {
    int mark = text.length() - 4;
    // This runs for every cell of a table, where the pattern alone would slow the check.
    return mark > 0
        && (text.charAt(mark) == '.' || text.charAt(mark) == ',')
        && ONE_GROUP.matcher(text).matches();
  }

  private static void refuseOneGroup(String text) throws ConversionException {
    if (mayBeOneGroup(text)) {
      throw ConversionException.of(
          text,
          "may have grouped digits or decimal places",
          "write %s for the one, or %s0 for the other"
              .formatted(text.replaceAll("[.,]", ""), text));
    }
  }

  /** The usual spelling, without a pattern's cost: a few digits, and perhaps a point among them. */
  private static @Nullable BigDecimal plainDigits(String text) {
    long unscaled = 0;
    int point = -1;
    int length = text.length();
    for (int i = 0; i < length && length <= LONG_DIGITS; i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9') {
        unscaled = 10 * unscaled + (c - '0');
      } else if (c == '.' && point < 0 && i > 0) {
        point = i;
      } else {
        return null;
      }
    }
    return length == 0 || length > LONG_DIGITS
        ? null
        : BigDecimal.valueOf(unscaled, point < 0 ? 0 : length - 1 - point);
  }
}
