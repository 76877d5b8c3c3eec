package dev.orderproducer.schema.convert;

import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.wording.Quoted;

/** A value that does not fit its type. It gathers its path on the way out. */
public final class ConversionException extends Exception {
  private final String path;
  private final transient Complaint withoutPath;
  private final BadOrderException.Fault fault;

  public ConversionException(String cause) {
    this(cause, "");
  }

  public ConversionException(String cause, String action) {
    this(cause, Advice.of(action));
  }

  public ConversionException(String cause, Advice advice) {
    this("", new Complaint(cause, advice), BadOrderException.Fault.ORDER);
  }

  private ConversionException(String path, Complaint withoutPath, BadOrderException.Fault fault) {
    super(null, null, false, false);
    this.path = path;
    this.withoutPath = withoutPath;
    this.fault = fault;
  }

  static ConversionException of(String text, String cause) {
    return of(text, cause, "");
  }

  static ConversionException of(String text, String cause, String action) {
    return of(text, cause, Advice.of(action));
  }

  static ConversionException of(String text, String cause, Advice advice) {
    return new ConversionException("", quoting(text, cause, advice), BadOrderException.Fault.ORDER);
  }

  /** A problem that puts other rows in doubt too, so that setting its own aside would not help. */
  static ConversionException ofEveryRow(String text, String cause, Advice advice) {
    return new ConversionException("", quoting(text, cause, advice), BadOrderException.Fault.RUN);
  }

  private static Complaint quoting(String text, String cause, Advice advice) {
    return new Complaint(Quoted.of(text) + " " + cause, advice, cause);
  }

  public BadOrderException.Fault fault() {
    return fault;
  }

  /** The same, inside a field or, as {@code [3]}, an item. */
  public ConversionException in(String step) {
    return new ConversionException(
        step + (path.isEmpty() || path.startsWith("[") ? "" : ".") + path, withoutPath, fault);
  }

  public Complaint complaint() {
    return path.isEmpty() ? withoutPath : withoutPath.after(path + ": ");
  }

  @Override
  public String getMessage() {
    return complaint().toString();
  }
}
