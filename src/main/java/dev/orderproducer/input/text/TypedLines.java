package dev.orderproducer.input.text;

import java.io.IOException;
import java.io.InputStream;

/** A terminal keeps only the start of a long line, and drops the rest without a word. */
public final class TypedLines {
  private static final int KEPT_BYTES = 4095;

  private TypedLines() {}

  public static void refuseCut(InputFile typed) throws IOException {
    try (InputStream in = typed.open()) {
      long line = 1;
      for (int b, length = 0; (b = in.read()) >= 0; ) {
        if (b == '\n') {
          line++;
          length = 0;
        } else if (++length == KEPT_BYTES) {
          throw new BadInputException(
              line,
              "a terminal cuts lines at 4,095 bytes, and this one is that long",
              "give the orders in" + " a file or a pipe");
        }
      }
    }
  }
}
