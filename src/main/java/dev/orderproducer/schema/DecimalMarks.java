package dev.orderproducer.schema;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.wording.Quoted;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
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

  /** Stands for the numbers of all columns. No column's name is empty. */
  private static final String ANY_COLUMN = "";

  private final Map<String, String> withComma = new HashMap<>();
  private final Map<String, String> inDoubt = new HashMap<>();
  private boolean hasComplained;

  /** Notes the numbers of a converted row that have a comma, or a point that may group digits. */
  void noteConverted(List<String> numbers, Row row) throws BadOrderException {
    if (numbers.isEmpty()) {
      return;
    }
    Set<String> withPoint = new HashSet<>();
    for (String number : numbers) {
      if (number.contains(",")) {
        withComma.putIfAbsent(ANY_COLUMN, number);
      } else {
        inDoubt.putIfAbsent(ANY_COLUMN, number);
        withPoint.add(number);
      }
    }
    if (!withPoint.isEmpty()) {
      forEachCell(
          ANY_COLUMN,
          row.cells(),
          (column, cell) -> {
            if (withPoint.contains(cell.strip())) {
              inDoubt.putIfAbsent(column, cell.strip());
            }
          });
    }
    requireNoDoubt();
  }

  /**
   * Notes a row that is bad or already committed. Its cells have no types, so each speaks only for
   * its own column.
   */
  void noteUnconverted(Row row) throws BadOrderException {
    forEachCell(
        ANY_COLUMN,
        row.cells(),
        (column, cell) -> {
          boolean hasSuchMarks =
              cell.indexOf(',') >= 0 || cell.indexOf('.') != cell.lastIndexOf('.');
          if (hasSuchMarks && POINTS_WOULD_GROUP.matcher(cell).matches()) {
            withComma.putIfAbsent(column, cell);
          }
        });
    requireNoDoubt();
  }

  /** The items of grouped rows have cells too. */
  private static void forEachCell(
      String column, @Nullable Object value, BiConsumer<String, String> each) {
    if (value instanceof String cell) {
      each.accept(column, cell);
    } else if (value instanceof List<?> items) {
      items.forEach(item -> forEachCell(column, item, each));
    } else if (value instanceof JsonObject cells) {
      for (int i = 0; i < cells.size(); i++) {
        forEachCell(cells.name(i), cells.value(i), each);
      }
    }
  }

  /** The number in doubt may be in an earlier row, so setting this one aside would not help. */
  private void requireNoDoubt() throws BadOrderException {
    for (Map.Entry<String, String> doubt : inDoubt.entrySet()) {
      String other = withComma.get(doubt.getKey());
      if (other != null && !hasComplained) {
        hasComplained = true;
        throw new BadOrderException(
            new Complaint(
                "the input has "
                    + Quoted.of(other)
                    + ", so the point in "
                    + Quoted.of(doubt.getValue())
                    + " may group digits",
                "in the rows that are not yet committed, write "
                    + doubt.getValue().replace(".", "")
                    + " if it does, or "
                    + doubt.getValue()
                    + "0 if it does not, and do the same for every such number"),
            BadOrderException.Fault.RUN);
      }
    }
  }
}
