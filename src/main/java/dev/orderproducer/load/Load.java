package dev.orderproducer.load;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A named load.
 *
 * @param topic where its checkpoint lives
 * @param commitEvery the most orders in one transaction
 */
public record Load(String id, String topic, long commitEvery) {
  public static final String DEFAULT_TOPIC = "order-producer-loads";

  /** Fixed, so that a load has one writer, and led by the name, so that prefix ACLs work. */
  public String transactionalId() {
    return id + "-order-producer";
  }

  byte[] key() {
    return id.getBytes(UTF_8);
  }
}
