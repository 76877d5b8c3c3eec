package dev.orderproducer.input.json;

import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.order.Order;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Passes bytes to a parser and keeps the latest, so that JSON is sent as it was spelled, and so
 * that another parser can start behind a broken line. Offsets count from the start of the text.
 */
final class RecordingInputStream extends InputStream {
  private static final int READ_BYTES = 64 * 1024;
  private static final int MAX_BYTES = Order.MAX_BYTES + 2 * READ_BYTES;
  private static final long NOTHING = Long.MAX_VALUE;

  private final InputStream in;
  private byte[] window = new byte[0];
  private long windowStart;
  private int windowLength;
  private long served;
  private long lastServedFrom;
  private long wantedFrom;
  private long neededFrom = NOTHING;
  private long neededLine;
  private boolean ended;

  RecordingInputStream(InputStream in) {
    this.in = in;
  }

  /** Keeps the bytes from an offset on, for as long as they are fewer than an order may have. */
  void keepFrom(long offset) {
    wantedFrom = offset;
    neededFrom = NOTHING;
  }

  /** Keeps the bytes from this offset on. They are needed, so too many of them are an error. */
  void requireFrom(long offset, long line) {
    neededFrom = offset;
    neededLine = line;
  }

  /** The required bytes up to an offset. */
  byte[] requiredUpTo(long offset) {
    byte[] required =
        Arrays.copyOfRange(window, (int) (neededFrom - windowStart), (int) (offset - windowStart));
    neededFrom = NOTHING;
    return required;
  }

  boolean has(long offset) {
    return offset >= windowStart;
  }

  /** These bytes stay as they are, since a window is replaced and never overwritten. */
  ByteBuffer between(long from, long to) {
    return ByteBuffer.wrap(window, (int) (from - windowStart), (int) (to - from));
  }

  /** The byte at an offset that is kept or still to come, or -1 past the end. */
  int at(long offset) throws IOException {
    while (offset >= windowStart + windowLength) {
      if (!fill()) {
        return -1;
      }
    }
    return window[(int) (offset - windowStart)] & 0xff;
  }

  /** Goes on from here, for a new parser. */
  void restartAt(long offset) {
    served = offset;
    lastServedFrom = offset;
    ended = false;
  }

  /** Whether the parser has asked for more than there is. */
  boolean ended() {
    return ended;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    lastServedFrom = served;
    ended = at(served) < 0;
    if (ended) {
      return -1;
    }
    int from = (int) (served - windowStart);
    int count = Math.min(length, windowLength - from);
    System.arraycopy(window, from, into, offset, count);
    served += count;
    return count;
  }

  private boolean fill() throws IOException {
    if (windowStart + windowLength - wantedFrom > MAX_BYTES - READ_BYTES) {
      wantedFrom = NOTHING;
    }
    if (windowLength + READ_BYTES > window.length) {
      replaceWindow();
    }
    int read = in.read(window, windowLength, READ_BYTES);
    windowLength += Math.max(0, read);
    return read >= 0;
  }

  private void replaceWindow() throws BadInputException {
    int dropped =
        (int) Math.max(0, Math.min(lastServedFrom, Math.min(wantedFrom, neededFrom)) - windowStart);
    int kept = windowLength - dropped;
    if (kept + READ_BYTES > MAX_BYTES) {
      throw new BadInputException(
          neededLine, Order.TOO_LARGE, "if it wraps the orders, export their array alone");
    }
    window =
        Arrays.copyOfRange(window, dropped, dropped + Math.min(MAX_BYTES, 2 * (kept + READ_BYTES)));
    windowStart += dropped;
    windowLength = kept;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
