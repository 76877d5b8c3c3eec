package dev.orderproducer.problem;

import java.util.List;

/**
 * What is wrong with some input, and what to do about it.
 *
 * @param advice empty where the cause says it all
 * @param kind equal for complaints that differ only in the value that they quote
 */
public record Complaint(String cause, Advice advice, String kind) {
  public Complaint(String cause, Advice advice) {
    this(cause, advice, cause);
  }

  /** The action must need no other flags. */
  public Complaint(String cause, String action) {
    this(cause, Advice.of(action));
  }

  public Complaint(String cause) {
    this(cause, Advice.NONE);
  }

  /** Puts a field's path, or some other context, before the cause. */
  public Complaint after(String context) {
    return new Complaint(context + cause, advice, context + kind);
  }

  public Complaint advising(Advice other) {
    return new Complaint(cause, other, kind);
  }

  /** Where a load forbids the only flag that would help, it is the file that must change. */
  public Complaint within(FixedFlags fixed) {
    List<String> forbidden =
        advice.flags().filter(fixed::forbid).map(Remedy.Flag::name).distinct().toList();
    if (forbidden.isEmpty()) {
      return this;
    }
    Advice left = advice.without(fixed);
    String reason =
        "load %s cannot change its %s".formatted(fixed.loadId(), String.join(" or ", forbidden));
    return advising(
        left.flags().count() < left.choices().size()
            ? left.joined("; ", Advice.of(reason))
            : Advice.of("mend the file, since " + reason).or(left));
  }

  @Override
  public String toString() {
    return advice.isEmpty() ? cause : cause + "; " + advice;
  }
}
