package dev.orderproducer.schema.convert;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two ways to write a number in text. Each may group its digits with the other's mark. */
public enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  private final char mark;
  private final Pattern ungrouped;
  private final Pattern grouped;
  private final Pattern beforeThreeDigits;

  DecimalMark(char mark, char other) {
    this.mark = mark;
    this.ungrouped =
        Pattern.compile("[+-]?(\\d++[%1$s]?\\d*+|[%1$s]\\d++)([eE][+-]?\\d{1,9})?".formatted(mark));
    this.grouped =
        Pattern.compile(
            "[+-]?[1-9]\\d{0,2}([%s'’ \u00A0\u202F])\\d{3}(?:\\1\\d{3})*+([%s]\\d++)?"
                .formatted(other, mark));
    this.beforeThreeDigits = Pattern.compile("[+-]?[1-9]\\d{0,2}[%s]\\d{3}".formatted(mark));
  }

  DecimalMark other() {
    return this == POINT ? COMMA : POINT;
  }

  /** The number with a point and no groups, or nothing for text that this mark does not explain. */
  Optional<String> read(String text) {
    if (writesWithoutGroups(text)) {
      return Optional.of(text.replace(mark, '.'));
    }
    Matcher groups = grouped.matcher(text);
    return groups.matches()
        ? Optional.of(text.replace(groups.group(1), "").replace(mark, '.'))
        : Optional.empty();
  }

  boolean writesWithoutGroups(String text) {
    return ungrouped.matcher(text).matches();
  }

  /**
   * Whether this mark could as well stand between groups of digits, as the point of 1.500 could.
   */
  public boolean mayGroup(String text) {
    return text.length() > 4
        && text.charAt(text.length() - 4) == mark
        && beforeThreeDigits.matcher(text).matches();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
