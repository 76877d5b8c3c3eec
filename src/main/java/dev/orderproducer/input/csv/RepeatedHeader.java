package dev.orderproducer.input.csv;

import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.problem.Advice;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.CharUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds a second header, as in files that were joined. The rows under it may have their cells in
 * another sequence, so setting it aside would not help.
 */
final class RepeatedHeader {
  /** A byte order mark keeps the quotes that follow it from being read as quotes. */
  private static final String AROUND_A_NAME = "\uFEFF\"' \t";

  private final CsvHeader header;
  private final List<String> names;
  private final Set<String> known = new HashSet<>();

  private final boolean anyNameEndsInDigit;

  RepeatedHeader(CsvHeader header) {
    this.header = header;
    this.names = namesIn(header.names());
    known.addAll(names);
    anyNameEndsInDigit = names.stream().anyMatch(RepeatedHeader::endsInDigit);
  }

  private static List<String> namesIn(List<String> cells) {
    return cells.stream().map(RepeatedHeader::nameIn).filter(name -> !name.isEmpty()).toList();
  }

  private static String nameIn(String cell) {
    return StringUtils.strip(cell, AROUND_A_NAME).toLowerCase(Locale.ROOT);
  }

  void refuse(CsvRow row, boolean isFirstRow) throws BadInputException {
    if (!isHeader(row)) {
      if (row.cell(0).startsWith("\uFEFF")) {
        throw new BadInputException(
            row.line(),
            "the row starts with a byte order mark, as in files that were joined",
            "name each file");
      }
      return;
    }
    boolean isSame = namesIn(row.cells()).equals(names);
    if (header.line() == 0 && isFirstRow) {
      throw new BadInputException(
          row.line(),
          "the row is a header, which --columns does not replace by itself",
          isSame
              ? Advice.flag("--skip-lines", "add --skip-lines " + row.lastLine())
              : Advice.flag(
                  "--columns", "leave out --columns, since the header has other columns"));
    }
    throw new BadInputException(
        row.line(),
        "the row repeats the header"
            + (isSame ? "" : " with its columns changed")
            + ", as in files that were joined",
        isSame
            ? "remove it, or name each file"
            : "split the file above this line, and name each part");
  }

  /** A header that {@code --columns} replaces must not show that the columns have moved. */
  void refuseOtherSequence(CsvRow skipped) throws BadInputException {
    List<String> own = namesIn(skipped.cells());
    if (!own.equals(names) && own.size() == names.size() && own.containsAll(names)) {
      throw new BadInputException(
          skipped.line(),
          "this header has the names of --columns in another sequence",
          Advice.flag("--columns", "give --columns in this sequence"));
    }
  }

  /**
   * One name may be missing if it was glued to a last row without a line end, or if the key's own
   * name shows that the row is no order.
   */
  private boolean isHeader(CsvRow row) {
    boolean mayLackOne =
        names.size() > 2 && (row.size() == 2 * header.names().size() - 1 || namesItsKey(row));
    int needed = names.size() - (mayLackOne ? 1 : 0);
    int spareCells = row.size() - needed;
    for (int cell = 0; cell < row.size() && spareCells >= 0; cell++) {
      spareCells -= isName(row.cell(cell)) ? 0 : 1;
    }
    return spareCells >= 0
        && needed > 0
        && namesIn(row.cells()).stream().filter(known::contains).distinct().count()
            >= Math.min(needed, known.size());
  }

  private boolean namesItsKey(CsvRow row) {
    int key = header.keyColumns().isEmpty() ? row.size() : header.keyColumns().get(0);
    return key < Math.min(row.size(), header.names().size())
        && row.cell(key).equalsIgnoreCase(header.names().get(key));
  }

  /** This runs for every row, and most ids and amounts are told from a name by their last digit. */
  private boolean isName(String cell) {
    return (anyNameEndsInDigit || !endsInDigit(cell)) && known.contains(nameIn(cell));
  }

  private static boolean endsInDigit(String text) {
    return !text.isEmpty() && CharUtils.isAsciiNumeric(text.charAt(text.length() - 1));
  }
}
