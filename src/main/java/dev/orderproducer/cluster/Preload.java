package dev.orderproducer.cluster;

/**
 * Loads Kafka's heaviest classes on a second core while the arguments are parsed. In a short run,
 * loading classes takes longer than the work.
 */
public final class Preload extends Thread {
  /** In the order of need. One that a later client lacks is passed over. */
  private static final String[] CLASSES = {
    "common.protocol.ApiKeys",
    "common.protocol.Errors",
    "common.requests.AbstractRequest",
    "common.requests.AbstractResponse",
    "clients.producer.ProducerConfig",
    "clients.producer.KafkaProducer",
    "clients.producer.internals.TransactionManager",
    "clients.producer.internals.Sender",
    "clients.producer.internals.RecordAccumulator",
    "clients.producer.internals.ProducerBatch"
  };

  public Preload() {
    super("order-producer-preload");
    setDaemon(true);
  }

  @Override
  public void run() {
    for (String name : CLASSES) {
      try {
        Class.forName("org.apache.kafka." + name);
      } catch (ClassNotFoundException ignored) {
        // Only speed depends on it.
      }
    }
  }
}
