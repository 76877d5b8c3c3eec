package dev.orderproducer.order;

import java.util.List;

/** The flags or the input are wrong, and running the same command again will not help. */
public final class Refusal extends RuntimeException {
  private final List<String> problems;

  public Refusal(String message) {
    this(message, List.of());
  }

  public Refusal(String message, List<String> problems) {
    super(message);
    this.problems = List.copyOf(problems);
  }

  /** The first problems in the input, each with its place, that the message sums up. */
  public List<String> problems() {
    return problems;
  }
}
