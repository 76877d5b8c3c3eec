package dev.orderproducer.input.csv;

import java.util.List;
import java.util.regex.Pattern;

/** Knows the sums under a sheet's last order, which would otherwise be sent as one more. */
final class TotalsRow {
  private static final Pattern LABEL = Pattern.compile("(?i)\\s*(grand |sub)?(totals?|sum):?\\s*");
  private static final String INITIALS = " GgSsTt";

  private TotalsRow() {}

  /** A label such as Total, followed by numbers only. */
  static boolean matches(CsvRow row) {
    int first = row.firstFilled();
    if (INITIALS.indexOf(row.chars()[row.start(first)]) < 0
        || !LABEL.matcher(row.cell(first)).matches()) {
      return false;
    }
    List<String> rest =
        row.cells().stream().skip(first + 1L).filter(cell -> !cell.isBlank()).toList();
    return !rest.isEmpty()
        && rest.stream().flatMapToInt(String::chars).noneMatch(Character::isLetter);
  }
}
