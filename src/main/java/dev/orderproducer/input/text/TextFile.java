package dev.orderproducer.input.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.order.Place;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** A named input, as the formats see it: text that can be opened again. */
public final class TextFile {
  private static final int BUFFER_CHARS = 64 * 1024;

  /** Half of a surrogate pair, which alone is in no text. */
  private static final char BAD_BYTE = '\uDFFF';

  private final String name;
  private final InputFile bytes;
  private final boolean gzip;
  private final @Nullable Charset named;
  private Charset encoding = UTF_8;
  private boolean provenUtf8;
  private boolean endChecked;

  /** Takes the encoding that the user named, if any. */
  public TextFile(String name, InputFile bytes, boolean gzip, @Nullable Charset named) {
    this.name = name;
    this.bytes = bytes;
    this.gzip = gzip;
    this.named = named;
  }

  public String name() {
    return name;
  }

  public InputFile bytes() {
    return bytes;
  }

  /** Notes that all of the text was decoded. Later reads get the same bytes, or fail. */
  public void wasReadToItsEnd() {
    provenUtf8 = encoding.equals(UTF_8);
  }

  /** The text as valid UTF-8, without a byte order mark. */
  public InputStream open() throws IOException {
    return provenUtf8
        ? unpacked()
        : ReaderInputStream.builder()
            .setReader(reader())
            .setCharset(UTF_8)
            .setBufferSize(BUFFER_CHARS)
            .get();
  }

  /** The text, by a decoder that throws at a byte that does not fit. */
  public Reader reader() throws IOException {
    Reader text = new BufferedReader(new InputStreamReader(unpacked(), encoding.newDecoder()));
    try {
      char[] start = new char[3];
      text.mark(start.length);
      // UTF-16 without a mark decodes without an error, and would damage every order.
      if (text.read(start) == start.length
          && new String(start).matches("(?s)[^\0]\0[^\0]|\0[^\0]\0")) {
        throw new BadInputException(
            1, "every other byte is NUL, as in UTF-16; give --encoding UTF-16LE or UTF-16BE");
      }
      text.reset();
      return text;
    } catch (IOException e) {
      text.close();
      throw e;
    }
  }

  /** The bytes after the byte order mark, which this also takes the encoding from. */
  private InputStream unpacked() throws IOException {
    InputStream in = bytes.open();
    try {
      BOMInputStream text =
          BOMInputStream.builder()
              .setInputStream(
                  gzip
                      ? GzipCompressorInputStream.builder()
                          .setInputStream(in)
                          .setDecompressConcatenated(true)
                          .get()
                      : in)
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8,
                  ByteOrderMark.UTF_16LE,
                  ByteOrderMark.UTF_16BE,
                  ByteOrderMark.UTF_32LE,
                  ByteOrderMark.UTF_32BE)
              .get();
      String mark = text.getBOMCharsetName();
      if (mark != null
          && named != null
          && !mark.startsWith(named.name())
          && !named.name().contains(mark)) {
        throw new BadInputException(1, "the file is marked as " + mark + "; leave out --encoding");
      }
      encoding = mark == null ? requireNonNullElse(named, UTF_8) : Charset.forName(mark);
      return text;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** Refuses piped text whose last line, unlike the others, has no line end. */
  public void refuseCutPipe() throws IOException {
    if (!bytes.piped() || endChecked) {
      return;
    }
    long lineEnds = 0;
    byte last = 0;
    byte[] buffer = new byte[64 * 1024];
    try (InputStream in = open()) {
      for (int read; (read = in.read(buffer)) > 0; ) {
        for (int i = 0; i < read; last = buffer[i++]) {
          lineEnds += buffer[i] == '\r' || (buffer[i] == '\n' && last != '\r') ? 1 : 0;
        }
      }
    }
    if (lineEnds > 0 && last != '\n' && last != '\r') {
      throw new BadInputException(
          lineEnds + 1,
          "the piped input stops in the middle of this line, as when its exporter dies; export to a"
              + " file, check that the exporter succeeded, and load that file");
    }
    endChecked = true;
  }

  public Place at(long line) {
    return new Place(name, line);
  }

  /**
   * Why the file could not be decoded, and what to do. Its first bytes may show that it is no text.
   */
  public String whyNotText() {
    String start;
    try (InputStream in = bytes.open()) {
      start = new String(in.readNBytes(4), ISO_8859_1);
    } catch (IOException e) {
      start = "";
    }
    if (start.startsWith("\u001f\u008b") && !gzip) {
      return "this is gzip data; end the file's name in .gz, or unpack it";
    }
    if (start.equals("PK\u0003\u0004")) {
      return "this is a workbook or a zip file; save the sheet as CSV, or unpack it";
    }
    return "this is not "
        + encoding
        + " text; name the file's encoding with --encoding, such as windows-1252 or UTF-16";
  }

  /** Finds the line at which reading fails, by reading again: good files pay nothing for it. */
  public Place placeOfFailure() {
    long line = 1;
    try (Reader in =
        new BufferedReader(
            new InputStreamReader(
                unpacked(),
                encoding
                    .newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .onUnmappableCharacter(CodingErrorAction.REPLACE)
                    .replaceWith(String.valueOf(BAD_BYTE))))) {
      for (int c = in.read(), previous = 0; c >= 0; previous = c, c = in.read()) {
        if (c == BAD_BYTE && !Character.isHighSurrogate((char) previous)) {
          return at(line);
        }
        line += c == '\r' || (c == '\n' && previous != '\r') ? 1 : 0;
      }
      return at(0);
    } catch (IOException e) {
      return at(line);
    }
  }
}
