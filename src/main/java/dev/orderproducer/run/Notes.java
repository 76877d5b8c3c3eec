package dev.orderproducer.run;

/** Where a run tells the user things on the side. */
@FunctionalInterface
public interface Notes {
  Notes NONE = note -> {};

  void note(String note);
}
