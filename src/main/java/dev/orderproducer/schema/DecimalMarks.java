package dev.orderproducer.schema;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.wording.Quoted;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Watches how an input spells its numbers. By itself 1.500 is one and a half, but in an input that
 * also has 19,90, its point may as well group digits.
 */
final class DecimalMarks {
  /** Matches 19,90 and 1.234,50 € and 1.234.567, but not 1,234.50. */
  private static final Pattern POINTS_WOULD_GROUP =
      Pattern.compile("\\D*+(\\d[\\d.'’\\h]*+,\\d++|\\d{1,3}\\.\\d{3}\\.\\d{3}[\\d.]*+)\\D*+");

  /** For each column, the first such cell among the rows that were not converted. */
  private final Map<String, String> unconvertedCells = new LinkedHashMap<>();

  /** This comes with the first number in doubt, so that no schema is read before it matters. */
  private Predicate<String> isNumberColumn = column -> false;

  private @Nullable String withComma;
  private @Nullable String inDoubt;
  private boolean hasComplained;

  /** Notes the numbers of a converted row that have a comma, or a point that may group digits. */
  void noteConverted(List<String> numbers, Predicate<String> isNumberColumn)
      throws BadOrderException {
    for (String number : numbers) {
      if (number.contains(",")) {
        withComma = requireNonNullElse(withComma, number);
      } else if (inDoubt == null) {
        inDoubt = number;
        this.isNumberColumn = isNumberColumn;
        unconvertedCells.forEach(this::noteIfNumber);
      }
    }
    requireNoDoubt();
  }

  /** Notes a row that is bad or already committed. Only the columns of numbers count. */
  void noteUnconverted(Row row) throws BadOrderException {
    noteCells("", row.cells());
    requireNoDoubt();
  }

  /** The items of grouped rows have cells too, whose columns are named like items.price. */
  private void noteCells(String column, @Nullable Object value) {
    if (value instanceof String cell) {
      if (pointsWouldGroup(cell) && unconvertedCells.putIfAbsent(column, cell) == null) {
        noteIfNumber(column, cell);
      }
    } else if (value instanceof List<?> items) {
      items.forEach(item -> noteCells(column, item));
    } else if (value instanceof JsonObject cells) {
      for (int i = 0; i < cells.size(); i++) {
        noteCells(column.isEmpty() ? cells.name(i) : column + "." + cells.name(i), cells.value(i));
      }
    }
  }

  private static boolean pointsWouldGroup(String cell) {
    boolean hasSuchMarks = cell.indexOf(',') >= 0 || cell.indexOf('.') != cell.lastIndexOf('.');
    return hasSuchMarks && POINTS_WOULD_GROUP.matcher(cell).matches();
  }

  private void noteIfNumber(String column, String cell) {
    if (withComma == null && isNumberColumn.test(column)) {
      withComma = cell;
    }
  }

  /** The number in doubt may be in an earlier row, so setting this one aside would not help. */
  private void requireNoDoubt() throws BadOrderException {
    if (withComma != null && inDoubt != null && !hasComplained) {
      hasComplained = true;
      throw new BadOrderException(
          new Complaint(
              "the input has "
                  + Quoted.of(withComma)
                  + ", so the point in "
                  + Quoted.of(inDoubt)
                  + " may group digits",
              "in the rows that are not yet committed, write "
                  + inDoubt.replace(".", "")
                  + " if it does, or "
                  + inDoubt
                  + "0 if it does not, and do the same for every such number"),
          BadOrderException.Fault.RUN);
    }
  }
}
