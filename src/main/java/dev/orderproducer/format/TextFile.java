package dev.orderproducer.format;

import dev.orderproducer.order.Place;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;

/** A named input, as the formats see it: text that can be opened again. */
record TextFile(String name, InputFile bytes, Charset encoding) {

  InputStream open() throws IOException {
    InputStream in = bytes.open();
    try {
      return new Utf8Text(Format.isGzip(name) ? new WholeGzip(in) : in, encoding);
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
