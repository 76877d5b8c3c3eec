package dev.orderproducer.input.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.order.UnfinishedRow;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** A named input, as the formats see it: text that can be opened again. */
public final class TextFile {
  private static final int BUFFER_CHARS = 64 * 1024;

  public static final Complaint KCAT_CANNOT_DUMP_BINARY =
      new Complaint(
          "this is a kcat dump with bytes that are not text, and kcat cannot dump binary",
          "dump the topic again with `order-producer consume -o json`");

  private final String name;
  private final InputFile bytes;
  private final boolean gzip;
  private final @Nullable Charset namedEncoding;
  private Charset encoding = UTF_8;

  private boolean hasBeenReadWhole;
  private boolean endChecked;
  private @Nullable GrowingEnd growingEnd;

  public TextFile(String name, InputFile bytes, boolean gzip, @Nullable Charset namedEncoding) {
    this.name = name;
    this.bytes = bytes;
    this.gzip = gzip;
    this.namedEncoding = namedEncoding;
  }

  public String name() {
    return name;
  }

  public InputFile bytes() {
    return bytes;
  }

  /** Notes that all of the text was decoded. Later reads get the same bytes, or fail. */
  public void wasReadToItsEnd() {
    hasBeenReadWhole = true;
  }

  public boolean hasBeenReadWhole() {
    return hasBeenReadWhole;
  }

  /** The text as valid UTF-8, without a byte order mark. */
  public InputStream open() throws IOException {
    return hasBeenReadWhole && encoding.equals(UTF_8)
        ? unpacked()
        : ReaderInputStream.builder()
            .setReader(reader())
            .setCharset(UTF_8)
            .setBufferSize(BUFFER_CHARS)
            .get();
  }

  /** The text, by a decoder that throws at a byte that does not fit. */
  public Reader reader() throws IOException {
    InputStream bytes = unpacked();
    return new InputStreamReader(bytes, encoding.newDecoder());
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
          && namedEncoding != null
          && !mark.startsWith(namedEncoding.name())
          && !namedEncoding.name().contains(mark)) {
        throw new BadInputException(
            1, "the file is marked as " + mark, Advice.flag("--encoding", "leave out --encoding"));
      }
      encoding = mark == null ? requireNonNullElse(namedEncoding, UTF_8) : Charset.forName(mark);
      InputStream all =
          withoutSurprise(new PushbackInputStream(text, FileSignatures.BYTES), mark != null);
      return growingEnd == null ? all : growingEnd.wholeLinesOf(all);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** Refuses what an encoding may decode without an error, and would then damage every order. */
  private InputStream withoutSurprise(PushbackInputStream in, boolean marked) throws IOException {
    byte[] bytes = in.readNBytes(FileSignatures.BYTES);
    in.unread(bytes);
    String first = marked ? "" : new String(bytes, ISO_8859_1);
    FileSignatures.refuseKnown(first);
    String utf16 =
        first.matches("(?s)([^\0]\0){2}.*")
            ? "UTF-16LE"
            : first.matches("(?s)(\0[^\0]){2}.*") ? "UTF-16BE" : "";
    if (!utf16.isEmpty()
        && !encoding.name().contains(utf16)
        && !(utf16.equals("UTF-16BE") && encoding.equals(StandardCharsets.UTF_16))) {
      throw new BadInputException(
          1,
          "every other byte is NUL, as in " + utf16,
          Advice.flag("--encoding", "give --encoding " + utf16));
    }
    return in;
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
          "the piped input stops in the middle of this line, as when its exporter dies",
          "export to a" + " file, check that the exporter succeeded, and load that file");
    }
    endChecked = true;
  }

  /** From now on, every read ends with the last whole line that the file has at this moment. */
  public void treatAsGrowing(Instant modified) throws IOException {
    bytes.ignoreAdditions();
    unpacked().close();
    if (!Arrays.equals("\n".getBytes(encoding), new byte[] {'\n'})) {
      throw new BadInputException(
          0,
          "--growing cannot tell where a line of " + encoding + " ends",
          "have the file written as UTF-8");
    }
    growingEnd = new GrowingEnd(name, modified);
  }

  public boolean isGrowing() {
    return growingEnd != null;
  }

  /** In a growing CSV file, the row that starts on this line is not finished. */
  public void quoteStaysOpenFrom(long line) throws IOException {
    if (!requireNonNull(growingEnd).quoteStaysOpenFrom(line)) {
      try (InputStream in = unpacked()) {
        in.transferTo(OutputStream.nullOutputStream());
      }
    }
  }

  public Optional<UnfinishedRow> unfinishedRow() {
    return Optional.ofNullable(growingEnd).flatMap(GrowingEnd::row);
  }

  public Place at(long line) {
    return new Place(name, line);
  }

  /** Where and why the file could not be decoded, and what to do. */
  public BadInputException whyNotText() {
    try {
      return NotText.explain(unpacked(), encoding);
    } catch (IOException e) {
      return new BadInputException(
          0,
          "this is not " + encoding + " text, and is damaged further on",
          "fetch the file again");
    }
  }
}
