package dev.orderproducer.problem;

import java.util.Optional;

/** One thing that the user can do about a problem. */
public sealed interface Remedy {
  /** The words in which a message offers it. */
  String text();

  /** A remedy that is open to every run, such as editing a line. */
  record Action(String text) implements Remedy {}

  /**
   * Giving a flag, leaving it out or changing it, which a load may forbid.
   *
   * @param value empty where the user must choose the value
   */
  record Flag(String name, Optional<String> value, String text) implements Remedy {}
}
