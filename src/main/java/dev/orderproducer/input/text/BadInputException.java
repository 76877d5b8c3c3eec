package dev.orderproducer.input.text;

import java.io.IOException;

/** A problem after which the rest of a file cannot be read. */
public final class BadInputException extends IOException {
  private final long line;

  /** Takes line 0 for a problem with the file as a whole. */
  public BadInputException(long line, String message) {
    super(message);
    this.line = line;
  }

  public long line() {
    return line;
  }
}
