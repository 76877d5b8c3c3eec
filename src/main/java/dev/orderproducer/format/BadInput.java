package dev.orderproducer.format;

import java.io.IOException;

/** A problem after which the rest of a file cannot be read. */
final class BadInput extends IOException {
  private final long line;

  /** Takes line 0 for a problem with the file as a whole. */
  BadInput(long line, String message) {
    super(message);
    this.line = line;
  }

  long line() {
    return line;
  }
}
