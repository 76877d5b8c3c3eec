package dev.orderproducer.format;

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

  Place at(long line) {
    return new Place(name, line);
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
