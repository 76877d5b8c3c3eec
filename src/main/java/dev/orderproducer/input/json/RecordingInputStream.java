package dev.orderproducer.input.json;

import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.order.Order;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Passes bytes to a parser and keeps a stretch of them, so that JSON is sent as it was spelled. */
final class RecordingInputStream extends FilterInputStream {
  private static final int READ_AHEAD_BYTES = 64 * 1024;
  private static final int MAX_BYTES = Order.MAX_BYTES + READ_AHEAD_BYTES;
  private static final long NOTHING = Long.MAX_VALUE;

  private byte[] window = new byte[READ_AHEAD_BYTES];
  private long windowStart;
  private int windowLength;
  private long keptFrom = NOTHING;
  private long keptLine;
  private boolean ended;

  RecordingInputStream(InputStream in) {
    super(in);
  }

  /** Starts to keep bytes at an offset within the latest read, which is always still here. */
  void keepFrom(long offset, long line) {
    keptFrom = offset;
    keptLine = line;
  }

  /** Returns the kept bytes up to an offset, and stops keeping. */
  byte[] keptUpTo(long offset) {
    byte[] kept =
        Arrays.copyOfRange(window, (int) (keptFrom - windowStart), (int) (offset - windowStart));
    forget();
    return kept;
  }

  /** Whether the parser has asked for more than there is. */
  boolean ended() {
    return ended;
  }

  void forget() {
    keptFrom = NOTHING;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int read = in.read(into, offset, length);
    ended = read < 0;
    if (read > 0) {
      makeRoom(read);
      System.arraycopy(into, offset, window, windowLength, read);
      windowLength += read;
    }
    return read;
  }

  private void makeRoom(int more) throws BadInputException {
    int dropped = (int) Math.min(windowLength, keptFrom - windowStart);
    if (dropped > 0) {
      windowStart += dropped;
      windowLength -= dropped;
      System.arraycopy(window, dropped, window, 0, windowLength);
    }
    int needed = windowLength + more;
    if (needed > MAX_BYTES) {
      throw new BadInputException(
          keptLine, Order.TOO_LARGE + "; if it wraps the orders, export their array alone");
    }
    if (needed > window.length) {
      window = Arrays.copyOf(window, Math.min(2 * needed, MAX_BYTES));
    }
  }
}
