package dev.orderproducer.problem;

/**
 * Where in the input something is.
 *
 * @param line counted from 1, or 0 for the input as a whole
 */
public record Place(String input, long line) {

  @Override
  public String toString() {
    return line == 0 ? input : input + ":" + line;
  }
}
