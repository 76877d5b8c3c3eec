package dev.orderproducer.wording;

/** Numbers with their nouns, for messages. */
public final class Count {
  private Count() {}

  /** "1 order", "2 orders". */
  public static String of(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
