package dev.orderproducer.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.order.Place;
import java.io.IOException;
import java.io.InputStream;

/** A named input, as the formats see it: text that can be opened again. */
record TextFile(String name, InputFile bytes) {

  InputStream open() throws IOException {
    return new Utf8Text(bytes.open(), UTF_8);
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
