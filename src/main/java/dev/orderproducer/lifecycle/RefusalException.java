package dev.orderproducer.lifecycle;

import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.FixedFlags;
import dev.orderproducer.problem.Problem;
import java.util.List;

/** The flags or the input are wrong, and running the same command again will not help. */
public final class RefusalException extends RuntimeException {
  private final String why;
  private final transient Advice advice;
  private final transient List<Problem> problems;
  private final boolean provisional;

  public RefusalException(String message) {
    this(message, Advice.NONE);
  }

  /** The cause and each remedy are whole sentences. */
  public RefusalException(String why, Advice advice) {
    this(why, advice, List.of(), false);
  }

  public RefusalException(String why, Advice advice, List<Problem> problems, boolean provisional) {
    super(Advice.of(why).then(advice).toString());
    this.why = why;
    this.advice = advice;
    this.problems = List.copyOf(problems);
    this.provisional = provisional;
  }

  /**
   * A refusal that a newer checkpoint could lift, for example by covering the order at fault. If an
   * open transaction may hide one, the run fences the load's other runs and plans again.
   */
  public static RefusalException provisional(String message) {
    return provisional(message, Advice.NONE);
  }

  public static RefusalException provisional(String why, Advice advice) {
    return new RefusalException(why, advice, List.of(), true);
  }

  /** The same refusal, without the remedies that a load forbids. */
  public RefusalException within(FixedFlags fixed) {
    return new RefusalException(
        why,
        advice.without(fixed),
        problems.stream().map(problem -> problem.within(fixed)).toList(),
        provisional);
  }

  public RefusalException alsoAdvising(String sentence) {
    return new RefusalException(why, advice.then(sentence), problems, provisional);
  }

  /** The first problems in the input, each with its place, that the message sums up. */
  public List<Problem> problems() {
    return problems;
  }

  public boolean isProvisional() {
    return provisional;
  }
}
