package dev.orderproducer.cli;

import java.lang.management.ManagementFactory;

/**
 * Loads Kafka's heaviest classes on a second core while the arguments are parsed. In a short run,
 * loading classes takes longer than the work, and without this the benchmark's sample is about a
 * fifth slower.
 */
final class Preload extends Thread {
  private static final String[] PROTOCOL = {
    "common.protocol.ApiKeys",
    "common.protocol.Errors",
    "common.requests.AbstractRequest",
    "common.requests.AbstractResponse"
  };

  private static final String[] CLIENTS = {
    "clients.producer.ProducerConfig",
    "clients.producer.KafkaProducer",
    "clients.producer.internals.TransactionManager",
    "clients.producer.internals.Sender",
    "clients.producer.internals.RecordAccumulator",
    "clients.producer.internals.ProducerBatch",
    "clients.consumer.ConsumerConfig",
    "clients.consumer.internals.ClassicKafkaConsumer",
    "clients.consumer.internals.Fetcher",
    "clients.consumer.internals.SubscriptionState"
  };

  Preload() {
    super("order-producer-preload");
    setDaemon(true);
  }

  @Override
  public void run() {
    load(PROTOCOL);
    // Every client registers a bean there, even with its JMX reporter off.
    var unused = ManagementFactory.getPlatformMBeanServer();
    load(CLIENTS);
  }

  private static void load(String[] names) {
    for (String name : names) {
      try {
        Class.forName("org.apache.kafka." + name);
      } catch (ClassNotFoundException ignored) {
        // A later client may lack one, and only speed depends on it.
      }
    }
  }
}
