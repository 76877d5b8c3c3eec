package dev.orderproducer.run;

/** Where a run tells the user things on the side. */
@FunctionalInterface
public interface Notes {
  Notes NONE = note -> {};

  void note(String note);

  /** Says what a long wait is for, each time that there is one. */
  default void waiting(String note) {
    note(note);
  }
}
