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
  private static final byte[] END = "\"}".getBytes(UTF_8);

  /** Escaping can make a cell six times as long, so a long one is escaped in parts. */
  private static final int PART_CHARS = 64 * 1024;

  private final int[] columns;
  private final byte[][] prefixes;
  private byte[] buffer = new byte[1024];
  private int length;

  /** There must be at least one column, and a name for each. */
  RowAsJson(List<Integer> written, List<String> names) {
    columns = written.stream().mapToInt(Integer::intValue).toArray();
    prefixes = new byte[columns.length][];
    for (int i = 0; i < columns.length; i++) {
      String name = new String(JsonStringEncoder.getInstance().quoteAsString(names.get(i)));
      prefixes[i] = ((i == 0 ? "{\"" : "\",\"") + name + "\":\"").getBytes(UTF_8);
    }
  }

  /** Null if the object would be larger than an order may be. */
  byte @Nullable [] write(CsvRow row) {
    length = 0;
    for (int i = 0; i < columns.length; i++) {
      if (!append(prefixes[i]) || !appendCell(row.cell(columns[i]))) {
        return null;
      }
    }
    return append(END) ? Arrays.copyOf(buffer, length) : null;
  }

  private boolean appendCell(String cell) {
    if (!reserve(cell.length())) {
      return false;
    }
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        return appendEscaped(cell);
      }
      buffer[length + i] = (byte) c;
    }
    length += cell.length();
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
