package dev.orderproducer.cli;

/** Kafka's own log, which is shown only with {@code --verbose}. */
final class KafkaLog {
  private static final String SETTING = "org.slf4j.simpleLogger.";

  private KafkaLog() {}

  /** Takes effect only before the first Kafka class is initialised. */
  static void configure(boolean verbose) {
    System.setProperty(SETTING + "defaultLogLevel", verbose ? "info" : "off");
    // This one prints the user's properties, where a misplaced password would not be hidden.
    System.setProperty(SETTING + "log.org.apache.kafka.common.config.AbstractConfig", "off");
  }
}
