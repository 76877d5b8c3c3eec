package dev.orderproducer.ledger;

/**
 * A named load.
 *
 * @param topic where its checkpoint lives
 */
public record Load(String id, String topic) {
  public static final String DEFAULT_TOPIC = "order-producer-loads";

  /** Where the feeds of a load topic keep the keys that they have sent. */
  public static String keyTopicOf(String loadTopic) {
    return loadTopic + "-keys";
  }

  public String keyTopic() {
    return keyTopicOf(topic);
  }

  /** Fixed, so that a load has one writer, and led by the name, so that prefix ACLs work. */
  public String transactionalId() {
    return id + "-order-producer";
  }
}
