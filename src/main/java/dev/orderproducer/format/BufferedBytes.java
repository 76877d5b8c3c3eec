package dev.orderproducer.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A stream that is made one buffer at a time. */
abstract class BufferedBytes extends InputStream {
  private ByteBuffer ready = ByteBuffer.allocate(0);

  /** Kept, because the JDK's readers swallow what {@link #available()} throws and then read on. */
  private @Nullable IOException failure;

  /** The next buffer, which may be empty, or null at the end. */
  abstract @Nullable ByteBuffer next() throws IOException;

  /** Exact about the end, because that is how GZIPInputStream looks for a further member. */
  @Override
  public int available() throws IOException {
    if (failure != null) {
      throw failure;
    }
    try {
      while (!ready.hasRemaining()) {
        ByteBuffer next = next();
        if (next == null) {
          return 0;
        }
        ready = next;
      }
      return ready.remaining();
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }

  @Override
  public int read() throws IOException {
    return available() == 0 ? -1 : ready.get() & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    int count = Math.min(length, available());
    ready.get(into, offset, count);
    return count == 0 ? -1 : count;
  }
}
