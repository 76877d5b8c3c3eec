package dev.orderproducer.run;

import java.util.List;

/** The flags or the input are wrong, and running the same command again will not help. */
public final class RefusalException extends RuntimeException {
  private final List<String> problems;

  public RefusalException(String message) {
    this(message, List.of());
  }

  public RefusalException(String message, List<String> problems) {
    super(message);
    this.problems = List.copyOf(problems);
  }

  /** The first problems in the input, each with its place, that the message sums up. */
  public List<String> problems() {
    return problems;
  }
}
