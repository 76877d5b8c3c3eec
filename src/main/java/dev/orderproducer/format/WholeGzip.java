package dev.orderproducer.format;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Unpacks gzip, and insists that the file ends where its last member does. Java's own stream takes
 * a cut or damaged header of a later member for the end, which would drop orders without a word.
 */
final class WholeGzip extends GZIPInputStream {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final Tail source;

  WholeGzip(InputStream packed) throws IOException {
    this(new Tail(packed));
  }

  private WholeGzip(Tail source) throws IOException {
    super(source, BUFFER_BYTES);
    this.source = source;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int read = super.read(into, offset, length);
    // A member's last four bytes are its unpacked length.
    if (read < 0 && (source.available() > 0 || source.lastFour != (int) inf.getBytesWritten())) {
      throw new ZipException("data after the last complete member");
    }
    return read;
  }

  /** Remembers the last four bytes read, as a little-endian number. */
  private static final class Tail extends FilterInputStream {
    int lastFour;

    Tail(InputStream in) {
      super(in);
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int read = in.read(into, offset, length);
      for (int i = Math.max(0, read - Integer.BYTES); i < read; i++) {
        lastFour = (lastFour >>> 8) | (into[offset + i] << 24);
      }
      return read;
    }
  }
}
