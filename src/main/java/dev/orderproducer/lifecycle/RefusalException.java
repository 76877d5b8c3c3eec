package dev.orderproducer.lifecycle;

import dev.orderproducer.problem.Problem;
import java.util.List;
import java.util.function.UnaryOperator;

/** The flags or the input are wrong, and running the same command again will not help. */
public final class RefusalException extends RuntimeException {
  private final transient List<Problem> problems;
  private final boolean provisional;

  public RefusalException(String message) {
    this(message, List.of(), false);
  }

  public RefusalException(String message, List<Problem> problems, boolean provisional) {
    super(message);
    this.problems = List.copyOf(problems);
    this.provisional = provisional;
  }

  public static RefusalException provisional(String message) {
    return new RefusalException(message, List.of(), true);
  }

  /** The same refusal, with each of its problems in other words. */
  public RefusalException reworded(UnaryOperator<Problem> wording) {
    return new RefusalException(
        String.valueOf(getMessage()), problems.stream().map(wording).toList(), provisional);
  }

  /** The first problems in the input, each with its place, that the message sums up. */
  public List<Problem> problems() {
    return problems;
  }

  /** Whether it depends on a load's checkpoint, so that a newer one could lift it. */
  public boolean dependsOnCheckpoint() {
    return provisional;
  }
}
