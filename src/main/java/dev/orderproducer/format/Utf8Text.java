package dev.orderproducer.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Text as valid UTF-8, without a byte order mark. Unlike a Reader, it hands on everything before a
 * bad byte and only then throws, so that the error can name the line.
 */
final class Utf8Text extends BufferedBytes {
  private static final int BUFFER_BYTES = 64 * 1024;

  private static final byte[] BOM = "\uFEFF".getBytes(UTF_8);

  private final InputStream in;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_BYTES).flip();
  private final CharBuffer chars = CharBuffer.allocate(BUFFER_BYTES);
  private boolean started;

  /** The same text, without decoding, from bytes that an earlier read has proven to be UTF-8. */
  static InputStream proven(InputStream in) throws IOException {
    PushbackInputStream text = new PushbackInputStream(in, BOM.length);
    byte[] start = text.readNBytes(BOM.length);
    if (!Arrays.equals(start, BOM)) {
      text.unread(start);
    }
    return text;
  }

  Utf8Text(InputStream in, Charset charset) {
    this.in = in;
    this.decoder = charset.newDecoder();
  }

  @Override
  @Nullable ByteBuffer next() throws IOException {
    bytes.compact();
    int read = in.read(bytes.array(), bytes.position(), bytes.remaining());
    bytes.position(bytes.position() + Math.max(read, 0)).flip();
    if (read < 0 && !bytes.hasRemaining()) {
      return null;
    }
    CoderResult result = decoder.decode(bytes, chars.clear(), read < 0);
    if (result.isError() && bytes.position() == 0) {
      result.throwException();
    }
    chars.flip();
    ByteBuffer text =
        decoder.charset().equals(UTF_8)
            ? bytes.duplicate().flip()
            : UTF_8.encode(chars.duplicate());
    if (!started && chars.hasRemaining()) {
      started = true;
      refuseOtherEncoding();
      text.position(chars.get(0) == '\uFEFF' ? BOM.length : 0);
    }
    return text;
  }

  /** Two mistakes that decode without an error, and would damage every order. */
  private void refuseOtherEncoding() throws BadInput {
    String start = chars.subSequence(0, Math.min(3, chars.length())).toString();
    if (start.matches("(?s)[^\0]\0[^\0]|\0[^\0]\0")) {
      throw new BadInput(
          1, "every other byte is NUL, as in UTF-16; give --encoding UTF-16LE or UTF-16BE");
    }
    if (start.equals("\u00EF\u00BB\u00BF")) {
      throw new BadInput(1, "the file is marked as UTF-8; leave out --encoding");
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
