package dev.orderproducer.cluster;

/** Command lines that messages offer for pasting into a shell. */
public final class Commands {
  private Commands() {}

  public static String fence(String transactionalId) {
    return "order-producer fence "
        + (transactionalId.startsWith("-") ? "-- " : "")
        + quote(transactionalId);
  }

  private static String quote(String word) {
    return word.matches("[\\w.:/@+=-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
