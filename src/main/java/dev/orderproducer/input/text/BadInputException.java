package dev.orderproducer.input.text;

import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import java.io.IOException;

/** A problem after which the rest of a file cannot be read. */
public final class BadInputException extends IOException {
  private final long line;

  private final transient Complaint complaint;

  /** Line 0 stands for the file as a whole. */
  public BadInputException(long line, Complaint complaint) {
    super(complaint.toString());
    this.line = line;
    this.complaint = complaint;
  }

  public BadInputException(long line, String cause, String advice) {
    this(line, new Complaint(cause, advice));
  }

  public BadInputException(long line, String cause, Advice advice) {
    this(line, new Complaint(cause, advice));
  }

  public BadInputException(long line, String cause) {
    this(line, new Complaint(cause));
  }

  public Complaint complaint() {
    return complaint;
  }

  public long line() {
    return line;
  }
}
