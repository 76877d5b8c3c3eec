package dev.orderproducer.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * The benchmark's floor: Kafka's Java client, tuned as we tune it, sending one order from memory
 * again and again. It reads and checks nothing.
 */
public final class ClientAlone {
  private ClientAlone() {}

  /** Takes the address, the topic, the count, the key and the value. */
  public static void main(String[] args) {
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            args[0],
            "transactional.id",
            args[1],
            "batch.size",
            950_000,
            "linger.ms",
            20,
            "send.buffer.bytes",
            -1,
            "retry.backoff.ms",
            5,
            "metric.reporters",
            "",
            "enable.metrics.push",
            false);
    byte[] key = args[3].getBytes(UTF_8);
    byte[] value = args[4].getBytes(UTF_8);
    try (var producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
      producer.initTransactions();
      producer.beginTransaction();
      for (int left = Integer.parseInt(args[2]); left > 0; left--) {
        var unused = producer.send(new ProducerRecord<>(args[1], key, value));
      }
      producer.commitTransaction();
    }
  }
}
