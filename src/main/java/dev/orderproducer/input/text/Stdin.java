package dev.orderproducer.input.text;

import java.io.InputStream;

/** Standard input, and what is known of its other end. By default it is a pipe. */
@FunctionalInterface
public interface Stdin {
  InputStream stream();

  default boolean isTerminal() {
    return false;
  }

  /** Whether the shell redirected a file to it, which no dying writer can have cut short. */
  default boolean isFile() {
    return false;
  }

  default boolean isClosed() {
    return false;
  }

  /** Whether it is a shell pipeline's, and the command before ours is still running. */
  default boolean hasWriter() {
    return false;
  }
}
