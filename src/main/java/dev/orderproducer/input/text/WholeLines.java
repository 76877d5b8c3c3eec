package dev.orderproducer.input.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.orderproducer.order.Order;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A growing file's bytes up to its last line feed. What follows may be half of a row. */
final class WholeLines extends InputStream {
  /** The starts of this many last lines are remembered. */
  static final int REMEMBERED_LINES = 128;

  private static final int BUFFER_BYTES = 64 * 1024;

  /**
   * How a file ends.
   *
   * @param bytesFromLine for its last lines and the sought one, the bytes from that line to the end
   */
  record End(long withheldBytes, long lineAfterLastLineFeed, Map<Long, Long> bytesFromLine) {}

  private final InputStream in;
  private final Consumer<End> atEnd;
  private final long[] lineStarts = new long[REMEMBERED_LINES];
  private final long soughtLine;
  private long soughtLineStart;
  private byte[] buffer = new byte[BUFFER_BYTES];
  private int next;
  private int whole;
  private int filled;
  private long bytes;
  private long line = 1;
  private long lineAfterLastLineFeed = 1;
  private byte previous;

  /** Besides the last lines' starts, it remembers that of the sought line. */
  WholeLines(InputStream in, long soughtLine, Consumer<End> atEnd) {
    this.in = in;
    this.soughtLine = soughtLine;
    this.atEnd = atEnd;
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? buffer[next++] & 0xff : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length > 0 && !hasMore()) {
      return -1;
    }
    int count = Math.min(length, whole - next);
    System.arraycopy(buffer, next, into, offset, count);
    next += count;
    return count;
  }

  private boolean hasMore() throws IOException {
    while (next == whole) {
      makeRoom();
      int read = in.read(buffer, filled, buffer.length - filled);
      if (read < 0) {
        atEnd.accept(new End(withheldBytes(), lineAfterLastLineFeed, bytesFromLastLines()));
        return false;
      }
      countLines(filled + read);
    }
    return true;
  }

  private void makeRoom() throws BadInputException {
    if (whole > 0) {
      System.arraycopy(buffer, whole, buffer, 0, filled - whole);
      filled -= whole;
      next = 0;
      whole = 0;
    } else if (filled > Order.MAX_BYTES) {
      throw new BadInputException(
          lineAfterLastLineFeed, Order.TOO_LARGE, "check the file's line ends");
    } else if (filled == buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.min(2 * buffer.length, Order.MAX_BYTES + BUFFER_BYTES));
    }
  }

  /** As in CSV, a CR alone counts as a line end too. */
  private void countLines(int limit) {
    for (; filled < limit; previous = buffer[filled++]) {
      bytes++;
      byte current = buffer[filled];
      if (current == '\r' || current == '\n') {
        line += current == '\n' && previous == '\r' ? 0 : 1;
        lineStarts[(int) (line % REMEMBERED_LINES)] = bytes;
        soughtLineStart = line == soughtLine ? bytes : soughtLineStart;
        whole = current == '\n' ? filled + 1 : whole;
        lineAfterLastLineFeed = current == '\n' ? line : lineAfterLastLineFeed;
      }
    }
  }

  /** The bytes after the last line feed, or 0 if they are only white space. */
  private long withheldBytes() {
    return new String(buffer, whole, filled - whole, ISO_8859_1).isBlank() ? 0 : filled - whole;
  }

  private Map<Long, Long> bytesFromLastLines() {
    Map<Long, Long> sizes = new HashMap<>(Map.of(soughtLine, bytes - soughtLineStart));
    for (long first = Math.max(1, line - REMEMBERED_LINES + 1); first <= line; first++) {
      sizes.put(first, bytes - lineStarts[(int) (first % REMEMBERED_LINES)]);
    }
    return sizes;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
