package dev.orderproducer.input.csv;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of a CSV file.
 *
 * @param lastLine the line that it ends on, since a quoted cell may hold line ends
 * @param texts those of its cells
 */
@SuppressWarnings("ArrayRecordComponent")
record CsvRow(long line, long lastLine, String[] texts, @Nullable BitSet nulls) {
  private static final int BYTES_PER_CELL = 32;

  List<String> cells() {
    return Arrays.asList(texts);
  }

  /** By {@code --null}. To the rules for a table, such a cell is still its text. */
  boolean isNull(int cell) {
    return nulls != null && nulls.get(cell);
  }

  /** Whether it has several lines, each of which would be a whole row if quotes were mere text. */
  boolean isAlsoSeveralRows(char separator, int columns) {
    if (columns < 2 || lastLine == line) {
      return false;
    }
    // The quotes that the parser took off keep the first and last line from being blank.
    String text = "\"" + String.join(String.valueOf(separator), texts) + "\"";
    return text.lines()
        .filter(part -> !part.isBlank())
        .allMatch(part -> part.chars().filter(c -> c == separator).count() == columns - 1);
  }

  boolean hasNulBytes() {
    for (String cell : texts) {
      if (cell.indexOf(0) >= 0) {
        return true;
      }
    }
    return false;
  }

  long heapBytes() {
    long bytes = 0;
    for (String cell : texts) {
      bytes += BYTES_PER_CELL + cell.length();
    }
    return bytes;
  }

  int size() {
    return texts.length;
  }

  String cell(int cell) {
    return texts[cell];
  }

  boolean isBlank(int cell) {
    return texts[cell].isBlank();
  }

  long filled() {
    return cells().stream().filter(cell -> !cell.isBlank()).count();
  }

  /** The first cell that is not blank, or -1. */
  int firstFilled() {
    for (int cell = 0; cell < size(); cell++) {
      if (!isBlank(cell)) {
        return cell;
      }
    }
    return -1;
  }
}
