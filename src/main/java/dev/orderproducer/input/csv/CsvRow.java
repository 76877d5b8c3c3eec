package dev.orderproducer.input.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.RecordType;
import dev.orderproducer.order.Order;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The row that FastCSV has just parsed. One instance serves a whole file, and holds the cells as
 * characters, because FastCSV's own handler, with a String for each cell, makes the benchmark's CSV
 * 7 % slower.
 */
final class CsvRow extends CsvCallbackHandler<CsvRow> {
  static final int MAX_CELLS = 16_384;

  private char[] chars = new char[1024];
  private int[] ends = new int[16];
  private int size;
  private long line;
  private boolean hasQuotedCell;
  private final boolean trims;

  CsvRow(boolean trims) {
    this.trims = trims;
  }

  /** The line that it ends on, since a quoted cell may hold line ends. */
  long lastLine() {
    long last = line;
    for (int cell = 0; hasQuotedCell && cell < size; cell++) {
      for (int i = start(cell); i < end(cell); i++) {
        last +=
            chars[i] == '\r' || (chars[i] == '\n' && (i == start(cell) || chars[i - 1] != '\r'))
                ? 1
                : 0;
      }
    }
    return last;
  }

  /** Whether it has several lines, each of which would be a whole row if quotes were mere text. */
  boolean isAlsoSeveralRows(char separator, int columns) {
    if (columns < 2 || lastLine() == line) {
      return false;
    }
    // The quotes that the parser took off keep the first and last line from being blank.
    String text = "\"" + String.join(String.valueOf(separator), cells()) + "\"";
    return text.lines()
        .filter(part -> !part.isBlank())
        .allMatch(part -> part.chars().filter(c -> c == separator).count() == columns - 1);
  }

  long line() {
    return line;
  }

  int size() {
    return size;
  }

  /** Holds each cell from its {@link #start} to its {@link #end}. */
  char[] chars() {
    return chars;
  }

  int start(int cell) {
    return cell == 0 ? 0 : ends[cell - 1];
  }

  int end(int cell) {
    return ends[cell];
  }

  String cell(int cell) {
    return new String(chars, start(cell), end(cell) - start(cell));
  }

  List<String> cells() {
    return IntStream.range(0, size).mapToObj(this::cell).toList();
  }

  boolean isBlank(int cell) {
    for (int i = start(cell); i < end(cell); i++) {
      if (!Character.isWhitespace(chars[i])) {
        return false;
      }
    }
    return true;
  }

  /** The first cell that is not blank, or -1. */
  int firstFilled() {
    for (int cell = 0; cell < size; cell++) {
      if (!isBlank(cell)) {
        return cell;
      }
    }
    return -1;
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = startingLine;
    size = 0;
    hasQuotedCell = false;
  }

  @Override
  protected void addField(char[] buffer, int offset, int length, boolean quoted) {
    hasQuotedCell |= quoted;
    for (; trims && !quoted && length > 0 && buffer[offset] == ' '; length--) {
      offset++;
    }
    while (trims && !quoted && length > 0 && buffer[offset + length - 1] == ' ') {
      length--;
    }
    int start = start(size);
    if (size == MAX_CELLS || start + length > Order.MAX_BYTES) {
      throw new CsvParseException("Row too large");
    }
    if (start + length > chars.length) {
      chars = Arrays.copyOf(chars, Math.min(2 * (start + length), Order.MAX_BYTES));
    }
    if (size == ends.length) {
      ends = Arrays.copyOf(ends, 2 * size);
    }
    System.arraycopy(buffer, offset, chars, start, length);
    ends[size++] = start + length;
  }

  /** Returning null makes FastCSV pass over a row with nothing in it. */
  @Override
  protected @Nullable CsvRow buildRecord() {
    return firstFilled() < 0 ? null : this;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return size;
  }

  @Override
  protected void setEmpty() {}

  @Override
  protected void setComment(char[] buffer, int offset, int length) {
    throw new IllegalStateException("Comments are switched off");
  }
}
