package dev.orderproducer.schema.convert;

import dev.orderproducer.wording.Quoted;

/** A value that does not fit its type. It gathers its path on the way out. */
public final class ConversionException extends Exception {
  private final String path;
  private final String reason;

  public ConversionException(String reason) {
    this("", reason);
  }

  private ConversionException(String path, String reason) {
    super(path.isEmpty() ? reason : path + ": " + reason, null, false, false);
    this.path = path;
    this.reason = reason;
  }

  static ConversionException of(String text, String complaint) {
    return new ConversionException(Quoted.of(text) + " " + complaint);
  }

  /** The same, inside a field or, as {@code [3]}, an item. */
  public ConversionException in(String step) {
    return new ConversionException(
        step + (path.isEmpty() || path.startsWith("[") ? "" : ".") + path, reason);
  }
}
