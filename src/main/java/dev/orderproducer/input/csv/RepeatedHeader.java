package dev.orderproducer.input.csv;

import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.problem.Advice;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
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
  private final Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  RepeatedHeader(CsvHeader header) {
    this.header = header;
    this.names = namesIn(header.names());
    known.addAll(names);
  }

  private static List<String> namesIn(List<String> cells) {
    return cells.stream().map(RepeatedHeader::nameIn).filter(name -> !name.isEmpty()).toList();
  }

  private static String nameIn(String cell) {
    return StringUtils.strip(cell, AROUND_A_NAME).toLowerCase(Locale.ROOT);
  }

  void refuse(CsvRow row, boolean isFirstRow) throws BadInputException {
    if (!namesAllColumns(row)) {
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

  private boolean namesAllColumns(CsvRow row) {
    int spareCells = row.size() - names.size();
    for (int cell = 0; cell < row.size() && spareCells >= 0; cell++) {
      spareCells -= known.contains(StringUtils.strip(row.cell(cell), AROUND_A_NAME)) ? 0 : 1;
    }
    return spareCells >= 0
        && !names.isEmpty()
        && Set.copyOf(namesIn(row.cells())).containsAll(names);
  }
}
