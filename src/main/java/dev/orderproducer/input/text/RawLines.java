package dev.orderproducer.input.text;

import dev.orderproducer.order.Order;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/**
 * A file's lines as they were written, for messages. It reads only on demand, and only forwards.
 */
public final class RawLines implements AutoCloseable {
  private final TextFile file;
  private @Nullable Reader text;
  private long line = 1;
  private int previous;

  public RawLines(TextFile file) {
    this.file = file;
  }

  public static String line(TextFile file, long line) throws IOException {
    try (RawLines lines = new RawLines(file)) {
      return lines.between(line, line);
    }
  }

  /** Both are included, but not the last line's end. Cut at the size of the largest order. */
  public String between(long first, long last) throws IOException {
    if (text == null) {
      text = new BufferedReader(file.reader());
    }
    StringBuilder found = new StringBuilder();
    for (int c;
        line <= last && found.length() < Order.MAX_BYTES && (c = text.read()) >= 0;
        previous = c) {
      boolean restOfLineEnd = c == '\n' && previous == '\r';
      line += c == '\r' || (c == '\n' && !restOfLineEnd) ? 1 : 0;
      boolean isLineEnd = c == '\r' || c == '\n';
      if (line <= last && (isLineEnd ? line > first : line >= first)) {
        found.append((char) c);
      }
    }
    return found.toString();
  }

  @Override
  public void close() throws IOException {
    if (text != null) {
      text.close();
    }
  }
}
