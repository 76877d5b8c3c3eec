package dev.orderproducer.problem;

/**
 * What is wrong with some input, and what to do about it. The two stay apart until they are
 * printed, because the right advice may depend on what is learnt later.
 *
 * @param advice empty where the cause says it all
 * @param kind equal for complaints that differ only in the value that they quote
 */
public record Complaint(String cause, String advice, String kind) {
  public Complaint(String cause, String advice) {
    this(cause, advice, cause);
  }

  public Complaint(String cause) {
    this(cause, "");
  }

  /** Puts a field's path, or some other context, before the cause. */
  public Complaint after(String context) {
    return new Complaint(context + cause, advice, context + kind);
  }

  public Complaint advising(String other) {
    return new Complaint(cause, other, kind);
  }

  public Complaint alsoAdvising(String more) {
    return advising(advice.isEmpty() ? more : advice + "; " + more);
  }

  @Override
  public String toString() {
    return advice.isEmpty() ? cause : cause + "; " + advice;
  }
}
