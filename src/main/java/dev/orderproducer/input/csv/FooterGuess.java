package dev.orderproducer.input.csv;

import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.Row;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Watches for a summary under a file's last order. It never drops one by itself: it holds back the
 * problems of the last few rows, so that they can name {@code --skip-footer} with the right number.
 */
final class FooterGuess {
  private static final int MAX_ROWS = 10;
  private static final Pattern LABEL =
      Pattern.compile("(?i)\\s*(grand |sub)?(totals?|sum)( [a-z ]+)?:?\\s*");
  private static final Pattern ROW_COUNT = Pattern.compile("\\(\\d+ rows?( affected)?\\)");
  private static final String INITIALS = " GgSsTt(";

  private record BadRow(Row row, String problem) {}

  private final OrderSink sink;
  private final Deque<BadRow> heldBack = new ArrayDeque<>();
  private @Nullable Place start;
  private long rows;
  private boolean hasSummary;
  private long nextLine;
  private long gaps;
  private long lineAfterGap;
  private long rowsAfterGap;

  FooterGuess(OrderSink sink) {
    this.sink = sink;
  }

  /** Takes a row that makes an order, before that is handed on. */
  void good(CsvRow row, CsvOrders orders) {
    release(0);
    boolean summary = isSummary(row);
    seen(row, orders, summary);
    hasSummary = summary;
  }

  void bad(CsvRow row, CsvOrders orders, String problem, boolean couldBeFooter) {
    seen(row, orders, couldBeFooter);
    heldBack.add(new BadRow(orders.asText(row), problem));
    release(couldBeFooter ? MAX_ROWS : 0);
    hasSummary &= couldBeFooter;
  }

  private void seen(CsvRow row, CsvOrders orders, boolean couldBeFooter) {
    if (nextLine > 0 && row.line() > nextLine) {
      gaps++;
      lineAfterGap = row.line();
      rowsAfterGap = 0;
    }
    nextLine = row.lastLine() + 1;
    rowsAfterGap++;
    rows = couldBeFooter ? rows + 1 : 0;
    if (rows == 1) {
      start = orders.asText(row).place();
    }
  }

  void release(int kept) {
    while (heldBack.size() > kept) {
      BadRow bad = heldBack.remove();
      sink.badOrder(bad.row(), bad.problem());
    }
  }

  void end(boolean endsWithLineEnd) {
    if (start == null || rows == 0 || rows > MAX_ROWS) {
      release(0);
      return;
    }
    // A file's only blank line sets a footer apart, whose first rows may look like orders.
    boolean setApart = gaps == 1 && rowsAfterGap > rows && rowsAfterGap <= MAX_ROWS;
    String advice =
        "if what starts on line %s is a footer, give --skip-footer %s"
            .formatted(setApart ? lineAfterGap : start.line(), setApart ? rowsAfterGap : rows);
    if (hasSummary) {
      heldBack.clear();
      sink.problem(
          start,
          (rows == 1 ? "the last row looks" : "the last " + rows + " rows look")
              + " like a sheet's totals; "
              + advice
              + ", and if all rows are orders, --skip-footer 0");
      return;
    }
    BadRow first = heldBack.remove();
    String problem =
        first.problem().replaceFirst(";[^;]*$", "")
            + "; "
            + advice
            + ", and otherwise check that the export is complete";
    if (endsWithLineEnd) {
      sink.badOrder(first.row(), problem);
    } else {
      sink.problem(first.row().place(), problem);
    }
    release(0);
  }

  /** A label such as Total followed by numbers only, or a database's count of rows. */
  private static boolean isSummary(CsvRow row) {
    int first = row.firstFilled();
    if (INITIALS.indexOf(row.cell(first).charAt(0)) < 0) {
      return false;
    }
    if (!LABEL.matcher(row.cell(first)).matches()) {
      return row.size() == 1 && ROW_COUNT.matcher(row.cell(first)).matches();
    }
    List<String> rest =
        row.cells().stream().skip(first + 1L).filter(cell -> !cell.isBlank()).toList();
    return !rest.isEmpty()
        && rest.stream().flatMapToInt(String::chars).noneMatch(Character::isLetter);
  }
}
