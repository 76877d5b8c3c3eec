package dev.orderproducer.lifecycle;

/** Where a run tells the user things on the side. */
@FunctionalInterface
public interface Notes {
  Notes NONE = note -> {};

  void note(String note);

  /** Says what a long wait is for, each time that there is one. */
  default void waiting(String note) {
    note(note);
  }

  /** A problem in the input, as soon as it is found. */
  default void problem(String problem) {}

  /** Runs the work, and shows its progress to whoever is watching. */
  default void during(Progress progress, Runnable work) {
    work.run();
  }

  /** What the user must hear, however quiet the run. */
  default void say(String line) {
    note(line);
  }
}
