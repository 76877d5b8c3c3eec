package dev.orderproducer.schema.convert;

import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.wording.Quoted;

/** A value that does not fit its type. It gathers its path on the way out. */
public final class ConversionException extends Exception {
  private final String path;
  private final transient Complaint withoutPath;

  public ConversionException(String cause) {
    this(cause, "");
  }

  public ConversionException(String cause, String action) {
    this(cause, Advice.of(action));
  }

  public ConversionException(String cause, Advice advice) {
    this("", new Complaint(cause, advice));
  }

  private ConversionException(String path, Complaint withoutPath) {
    super(null, null, false, false);
    this.path = path;
    this.withoutPath = withoutPath;
  }

  static ConversionException of(String text, String cause) {
    return of(text, cause, "");
  }

  static ConversionException of(String text, String cause, String action) {
    return of(text, cause, Advice.of(action));
  }

  static ConversionException of(String text, String cause, Advice advice) {
    return new ConversionException("", new Complaint(Quoted.of(text) + " " + cause, advice, cause));
  }

  /** The same, inside a field or, as {@code [3]}, an item. */
  public ConversionException in(String step) {
    return new ConversionException(
        step + (path.isEmpty() || path.startsWith("[") ? "" : ".") + path, withoutPath);
  }

  public Complaint complaint() {
    return path.isEmpty() ? withoutPath : withoutPath.after(path + ": ");
  }

  @Override
  public String getMessage() {
    return complaint().toString();
  }
}
