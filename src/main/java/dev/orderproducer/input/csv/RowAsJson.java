package dev.orderproducer.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.orderproducer.order.Order;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a CSV row as a compact JSON object. Checkpoints hold a digest of these bytes, so how a row
 * is spelled must never change. Joining ready-made pieces is much faster than a JSON generator.
 */
final class RowAsJson {
  private static final byte[] NULL = "null".getBytes(UTF_8);

  /** Escaping can make a cell six times as long, so a long one is escaped in parts. */
  private static final int PART_CHARS = 64 * 1024;

  /** The characters that JSON spells as one byte, their own. */
  private static final boolean[] IS_PLAIN = new boolean[256];

  static {
    for (char c = ' '; c <= '~'; c++) {
      IS_PLAIN[c] = c != '"' && c != '\\';
    }
  }

  private final int[] columns;
  private final byte[][] prefixes;
  private byte[] buffer = new byte[1024];
  private int length;

  /** There is a name for each column, and then one for the array of a row that has items. */
  RowAsJson(List<Integer> written, List<String> names) {
    columns = written.stream().mapToInt(Integer::intValue).toArray();
    prefixes = new byte[names.size()][];
    for (int i = 0; i < prefixes.length; i++) {
      String name = new String(JsonStringEncoder.getInstance().quoteAsString(names.get(i)));
      prefixes[i] = ((i == 0 ? "{\"" : ",\"") + name + "\":").getBytes(UTF_8);
    }
  }

  /** Null if the object would be larger than an order may be. */
  byte @Nullable [] write(CsvRow row) {
    return start(row) ? end() : null;
  }

  /** The items are JSON, with commas between them. */
  byte @Nullable [] write(CsvRow row, byte[] items) {
    return start(row)
            && append(prefixes[columns.length])
            && append('[')
            && append(items)
            && append(']')
        ? end()
        : null;
  }

  private boolean start(CsvRow row) {
    length = 0;
    for (int i = 0; i < columns.length; i++) {
      int column = columns[i];
      if (!append(prefixes[i])
          || !(row.isNull(column) ? append(NULL) : appendCell(row.cell(column)))) {
        return false;
      }
    }
    return true;
  }

  private byte @Nullable [] end() {
    return append('}') ? Arrays.copyOf(buffer, length) : null;
  }

  private boolean appendCell(String cell) {
    if (!reserve(cell.length() + 2)) {
      return false;
    }
    buffer[length++] = '"';
    byte[] into = buffer;
    int start = length;
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (c >= IS_PLAIN.length || !IS_PLAIN[c]) {
        return appendEscaped(cell) && append('"');
      }
      into[start + i] = (byte) c;
    }
    length += cell.length();
    buffer[length++] = '"';
    return true;
  }

  private boolean appendEscaped(String cell) {
    for (int from = 0, to; from < cell.length(); from = to) {
      to = Math.min(cell.length(), from + PART_CHARS);
      to += Character.isHighSurrogate(cell.charAt(to - 1)) ? 1 : 0;
      if (!append(JsonStringEncoder.getInstance().quoteAsUTF8(cell.substring(from, to)))) {
        return false;
      }
    }
    return true;
  }

  private boolean append(char ascii) {
    if (!reserve(1)) {
      return false;
    }
    buffer[length++] = (byte) ascii;
    return true;
  }

  private boolean append(byte[] bytes) {
    if (!reserve(bytes.length)) {
      return false;
    }
    System.arraycopy(bytes, 0, buffer, length, bytes.length);
    length += bytes.length;
    return true;
  }

  private boolean reserve(int more) {
    int needed = length + more;
    if (needed > buffer.length && needed <= Order.MAX_BYTES) {
      buffer = Arrays.copyOf(buffer, Math.min(2 * needed, Order.MAX_BYTES));
    }
    return needed <= buffer.length;
  }
}
