package dev.orderproducer.input.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Tells the rows that sum a table up from its orders. It must see every whole row, in turn. */
final class SummaryRows {
  /**
   * English, German, French, Spanish, Italian, Dutch, Portuguese, Japanese and Chinese, in turn.
   */
  private static final String LABELS =
      "(grand |sub-?)?totals?|sum"
          + "|(end|gesamt|zwischen)?summen?|(ins)?gesamt(betrag)?|(gesamt|teil)?ergebnis"
          + "|sous-total|totaux|somme"
          + "|totales|suma"
          + "|(sub)?total[ei]|somma"
          + "|(eind|sub)?totaal|totalen|som"
          + "|totais|soma"
          + "|総?合計|総計|小計|集計|計"
          + "|合计|总计|小计|共计|总和|汇总|總計|總和";

  private static final Pattern LABEL =
      Pattern.compile("(?iu)\\h*+(" + LABELS + ")( [\\p{L} ]++)?\\h*+[:：]?\\h*+");

  /** A number with a currency or a unit, such as EUR 19,90 or 1990円. */
  private static final Pattern AMOUNT =
      Pattern.compile("\\h*+(\\p{Lu}{3}\\h|R\\$)?\\P{L}*\\d[.,-]?\\h*+(\\p{L}{1,3}\\.?)?\\h*+");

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
  private boolean followsSummary;

  SummaryRows(CsvHeader header) {
    numericKeyColumns =
        new ArrayList<>(header.keyColumns().isEmpty() ? List.of(0) : header.keyColumns());
    numericKeyColumns.removeIf(column -> column >= header.names().size());
  }

  boolean isSummary(CsvRow row) {
    followsSummary =
        isLabelled(row) || (!numericKeyColumns.isEmpty() && hasWordAmongNumericKeys(row));
    if (followsSummary) {
      return true;
    }
    orders++;
    if (!numericKeyColumns.isEmpty()) {
      numericKeyColumns.removeIf(column -> column >= row.size() || hasLetter(row.cell(column)));
    }
    return false;
  }

  /** Whether a row that is bad has a key like all those above it, and so may be a damaged order. */
  boolean hasNumericKey(CsvRow row) {
    return row.filled() > 1
        && !numericKeyColumns.isEmpty()
        && numericKeyColumns.stream()
            .allMatch(column -> column < row.size() && StringUtils.isNumeric(row.cell(column)));
  }

  /** A label such as Total followed by numbers only, or a database's count of rows. */
  private static boolean isLabelled(CsvRow row) {
    int first = row.firstFilled();
    // This runs for every row, and most start with an id that ends in a digit.
    if (Character.isDigit(row.cell(first).charAt(row.cell(first).length() - 1))) {
      return false;
    }
    return LABEL.matcher(row.cell(first)).matches()
        ? hasOnlyBeside(first, row, cell -> !hasLetter(cell) || AMOUNT.matcher(cell).matches())
        : row.size() == 1 && ROW_COUNT.matcher(row.cell(first)).matches();
  }

  /** This knows a total in any language. */
  private boolean hasWordAmongNumericKeys(CsvRow row) {
    for (int column : numericKeyColumns) {
      if (orders >= (followsSummary ? 1 : ROWS_THAT_SHOW_NUMERIC_KEYS)
          && column < row.size()
          && hasLetter(row.cell(column))
          && WORD.matcher(row.cell(column)).matches()
          && hasOnlyBeside(column, row, cell -> !hasLetter(cell))) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasOnlyBeside(int label, CsvRow row, Predicate<String> isNumber) {
    List<String> rest =
        IntStream.range(0, row.size())
            .filter(cell -> cell != label && !row.isBlank(cell) && !row.isNull(cell))
            .mapToObj(row::cell)
            .toList();
    return !rest.isEmpty() && rest.stream().allMatch(isNumber);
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
