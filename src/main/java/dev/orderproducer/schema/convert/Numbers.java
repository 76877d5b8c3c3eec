package dev.orderproducer.schema.convert;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Set;

/** Text to numbers. Nothing is rounded. */
final class Numbers {
  static final int MAX_DIGITS = 1000;
  private static final int INT_DIGITS = 9;
  private static final int LONG_DIGITS = 18;
  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

  private Numbers() {}

  static Object whole(NumberText spelled, FieldType.Whole type) throws ConversionException {
    String text = spelled.typed();
    BigDecimal number = exact(spelled, "a whole number");
    refuseExponent(text, number.scale() != 0 && !spelled.isJson());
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

  static BigDecimal decimal(NumberText spelled, FieldType.Decimal type) throws ConversionException {
    String text = spelled.typed();
    BigDecimal number = exact(spelled, "a number");
    refuseExponent(text, !spelled.isJson() && (number.scale() < 0 || text.indexOf('+') > 0));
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
  static Object floating(NumberText spelled, boolean single) throws ConversionException {
    String text = spelled.typed();
    BigDecimal exact =
        spelled.plain() == null && NOT_FINITE.contains(text)
            ? BigDecimal.ZERO
            : exact(spelled, "a number");
    boolean zero = exact.signum() == 0;
    String plain = requireNonNullElse(spelled.plain(), text);
    Number nearest =
        single
            ? (Number) Float.valueOf(plain)
            : (Number) (zero ? Double.parseDouble(plain) : exact.doubleValue());
    if (!zero && (Double.isInfinite(nearest.doubleValue()) || nearest.doubleValue() == 0)) {
      throw ConversionException.of(
          text,
          "is too %s for a %s"
              .formatted(
                  nearest.doubleValue() == 0 ? "small" : "large", single ? "float" : "double"));
    }
    return nearest;
  }

  static BigDecimal exact(NumberText spelled, String wanted) throws ConversionException {
    if (spelled.plain() == null) {
      throw ConversionException.of(spelled.typed(), "is not " + wanted);
    }
    BigDecimal number = parse(spelled.plain());
    if (Math.abs(number.scale()) > MAX_DIGITS) {
      throw ConversionException.of(spelled.typed(), "would take more than 1,000 digits");
    }
    return number;
  }

  /**
   * A few digits, perhaps with a point among them, are read faster than the constructor does it.
   */
  private static BigDecimal parse(String plain) {
    int length = plain.length();
    long unscaled = 0;
    int scale = 0;
    for (int i = 0; i < length; i++) {
      char c = plain.charAt(i);
      if (c == '.') {
        scale = length - 1 - i;
      } else if (c >= '0' && c <= '9' && length <= LONG_DIGITS) {
        unscaled = 10 * unscaled + (c - '0');
      } else {
        return new BigDecimal(plain);
      }
    }
    return BigDecimal.valueOf(unscaled, scale);
  }
}
