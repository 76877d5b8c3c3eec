package dev.orderproducer.schema.convert;

import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Advice;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A number as it was typed, and with a decimal point and no groups. Each is read by itself, so no
 * row changes the meaning of another.
 *
 * @param plain null if the text is no number
 * @param isJson whether it is a JSON number, whose spelling has only one reading
 */
record NumberText(String typed, @Nullable String plain, boolean isJson) {
  private static final String FLAG = "--decimal-mark";

  static NumberText ofJson(String text) {
    return new NumberText(text, isTooLong(text) ? null : plainUnder(DecimalMark.POINT, text), true);
  }

  /** Reads text by the mark that the user has declared. */
  static NumberText declared(String text, DecimalMark mark) throws ConversionException {
    String plain = isTooLong(text) ? null : plainUnder(mark, text);
    if (plain == null && !isTooLong(text) && mark.other().read(text).isPresent()) {
      throw ConversionException.ofEveryRow(
          text,
          "has no decimal " + mark + ", so its neighbours may be misread",
          Advice.flag(
                  FLAG,
                  mark.other().toString(),
                  "if all numbers are written so, give " + FLAG + " " + mark.other())
              .otherwise("mend this one"));
    }
    return new NumberText(text, plain, false);
  }

  /** Reads text for which no mark is declared, and refuses it if it would need one. */
  static NumberText undeclared(String text, Row.Notation notation, boolean mustBeWhole)
      throws ConversionException {
    if (isTooLong(text)) {
      return new NumberText(text, null, false);
    }
    boolean takesCommas = notation == Row.Notation.NON_COMMA_CELLS;
    if ((isUsual(text) || DecimalMark.POINT.writesWithoutGroups(text))
        && !((takesCommas || mustBeWhole) && DecimalMark.POINT.mayGroup(text))) {
      return new NumberText(text, text, false);
    }
    if (takesCommas
        && DecimalMark.COMMA.writesWithoutGroups(text)
        && !DecimalMark.COMMA.mayGroup(text)) {
      return new NumberText(text, text.replace(',', '.'), false);
    }
    Advice readings = Advice.NONE;
    for (DecimalMark mark : DecimalMark.values()) {
      Optional<String> plain = mark.read(text);
      if (plain.isPresent()) {
        readings =
            readings.or(
                Advice.flag(
                    FLAG,
                    mark.toString(),
                    "give %s %s if it is %s".formatted(FLAG, mark, shown(plain.get()))));
      }
    }
    if (readings.isEmpty()) {
      return new NumberText(text, null, false);
    }
    throw ConversionException.ofEveryRow(text, "needs its decimal mark declared", readings);
  }

  /** Without its last zeros, 1.500 no longer looks like the text that is in doubt. */
  private static String shown(String plain) {
    return StringUtils.abbreviate(
        plain.matches("[^.]*\\.\\d+") ? plain.replaceFirst("\\.?0+$", "") : plain, 40);
  }

  private static boolean isTooLong(String text) {
    return text.length() > Numbers.MAX_DIGITS;
  }

  private static @Nullable String plainUnder(DecimalMark mark, String text) {
    return isUsual(text) && (mark == DecimalMark.POINT || text.indexOf('.') < 0)
        ? text
        : mark.read(text).orElse(null);
  }

  /** Finds the usual spelling without a pattern's cost: digits, and perhaps a point among them. */
  private static boolean isUsual(String text) {
    boolean hasPoint = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '.' && i > 0 && !hasPoint) {
        hasPoint = true;
      } else if (c < '0' || c > '9') {
        return false;
      }
    }
    return !text.isEmpty();
  }
}
