package dev.orderproducer.order;

import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import java.util.List;

/** A problem with one order, after which the next can still be read. */
public final class BadOrderException extends Exception {
  /** What is at fault. */
  public enum Fault {
    /** Only this order is at fault, so it may be set aside. */
    ORDER,
    /** A flag, or the time of the run. */
    RUN,
    /** The names of its columns, which all other orders share. */
    HEADER
  }

  private final transient List<Complaint> complaints;
  private final Fault fault;

  public BadOrderException(String cause) {
    this(cause, "");
  }

  public BadOrderException(String cause, String action) {
    this(cause, Advice.of(action));
  }

  public BadOrderException(String cause, Advice advice) {
    this(new Complaint(cause, advice), Fault.ORDER);
  }

  public BadOrderException(Complaint complaint, Fault fault) {
    this(List.of(complaint), fault);
  }

  private BadOrderException(List<Complaint> complaints, Fault fault) {
    super(complaints.get(0).toString(), null, false, false);
    this.complaints = complaints;
    this.fault = fault;
  }

  public static BadOrderException ofHeader(List<Complaint> complaints) {
    return new BadOrderException(complaints, Fault.HEADER);
  }

  /** Only a header has more than one. */
  public List<Complaint> complaints() {
    return complaints;
  }

  public Fault fault() {
    return fault;
  }
}
