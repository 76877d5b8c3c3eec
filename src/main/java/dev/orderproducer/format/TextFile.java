package dev.orderproducer.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.order.Place;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;

/** A named input, as the formats see it: text that can be opened again. */
final class TextFile {
  private final String name;
  private final InputFile bytes;
  private final Charset encoding;
  private boolean provenUtf8;
  private boolean endChecked;

  TextFile(String name, InputFile bytes, Charset encoding) {
    this.name = name;
    this.bytes = bytes;
    this.encoding = encoding;
  }

  String name() {
    return name;
  }

  InputFile bytes() {
    return bytes;
  }

  /** Notes that all of the text was decoded. Later reads get the same bytes, or fail. */
  void wasReadToItsEnd() {
    provenUtf8 = encoding.equals(UTF_8);
  }

  InputStream open() throws IOException {
    InputStream in = bytes.open();
    try {
      InputStream unpacked = Format.isGzip(name) ? new WholeGzip(in) : in;
      return provenUtf8 ? Utf8Text.proven(unpacked) : new Utf8Text(unpacked, encoding);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** Refuses piped text whose last line, unlike the others, has no line end. */
  void refuseCutPipe() throws IOException {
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
      throw new BadInput(
          lineEnds + 1,
          "the piped input stops in the middle of this line, as when its exporter dies; export to a"
              + " file, check that the exporter succeeded, and load that file");
    }
    endChecked = true;
  }

  Place at(long line) {
    return new Place(name, line);
  }

  /**
   * Why the file could not be decoded, and what to do. Its first bytes may show that it is no text.
   */
  String whyNotText() {
    String start;
    try (InputStream in = bytes.open()) {
      start = new String(in.readNBytes(4), ISO_8859_1);
    } catch (IOException e) {
      start = "";
    }
    if (start.startsWith("\u001f\u008b") && !Format.isGzip(name)) {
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
  Place placeOfFailure() {
    long line = 1;
    try (InputStream in = open()) {
      for (int b = in.read(), previous = 0; b >= 0; previous = b, b = in.read()) {
        if (b == '\r' || (b == '\n' && previous != '\r')) {
          line++;
        }
      }
      return at(0);
    } catch (IOException e) {
      return at(line);
    }
  }
}
