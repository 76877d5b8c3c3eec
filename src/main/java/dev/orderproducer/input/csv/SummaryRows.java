package dev.orderproducer.input.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells the rows that sum a table up from its orders. It must see every whole row, in turn. */
final class SummaryRows {
  private static final Pattern LABEL =
      Pattern.compile("(?i)\\s*(grand |sub)?(totals?|sum)( [a-z ]+)?:?\\s*");
  private static final String INITIALS = " GgSsTt(";
  private static final Pattern ROW_COUNT = Pattern.compile("\\(\\d+ rows?( affected)?\\)");

  /** It may go on, as in "VAT 19%". An id such as A17 is no word. */
  private static final Pattern WORD = Pattern.compile("(?s)\\s*\\p{L}[^\\d\\s]*(\\s.*)?");

  private static final int ROWS_THAT_SHOW_NUMERIC_KEYS = 3;

  /**
   * The key's columns that have held no letter so far, as in 1001 or #1001. Without a key, the
   * first stands in.
   */
  private final List<Integer> numericKeyColumns;

  private long orders;

  SummaryRows(CsvHeader header) {
    numericKeyColumns =
        new ArrayList<>(header.keyColumns().isEmpty() ? List.of(0) : header.keyColumns());
    numericKeyColumns.removeIf(column -> column >= header.names().size());
  }

  boolean isSummary(CsvRow row) {
    if (isLabelled(row) || hasWordAmongNumericKeys(row)) {
      return true;
    }
    orders++;
    numericKeyColumns.removeIf(column -> column >= row.size() || hasLetter(row.cell(column)));
    return false;
  }

  /** A label such as Total followed by numbers only, or a database's count of rows. */
  private static boolean isLabelled(CsvRow row) {
    int first = row.firstFilled();
    if (INITIALS.indexOf(row.cell(first).charAt(0)) < 0) {
      return false;
    }
    return LABEL.matcher(row.cell(first)).matches()
        ? hasOnlyNumbersBeside(first, row)
        : row.size() == 1 && ROW_COUNT.matcher(row.cell(first)).matches();
  }

  /** This knows a total in any language. */
  private boolean hasWordAmongNumericKeys(CsvRow row) {
    for (int column : numericKeyColumns) {
      if (orders >= ROWS_THAT_SHOW_NUMERIC_KEYS
          && column < row.size()
          && hasLetter(row.cell(column))
          && WORD.matcher(row.cell(column)).matches()
          && hasOnlyNumbersBeside(column, row)) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasOnlyNumbersBeside(int label, CsvRow row) {
    List<String> rest =
        IntStream.range(0, row.size())
            .filter(cell -> cell != label && !row.isBlank(cell) && !row.isNull(cell))
            .mapToObj(row::cell)
            .toList();
    return !rest.isEmpty() && rest.stream().noneMatch(SummaryRows::hasLetter);
  }

  private static boolean hasLetter(String cell) {
    for (int i = 0; i < cell.length(); i++) {
      if (Character.isLetter(cell.charAt(i))) {
        return true;
      }
    }
    return false;
  }
}
