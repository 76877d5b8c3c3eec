package dev.orderproducer.upgrade;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Ended;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;

/** Puts checkpoints that an earlier release wrote into a load topic of today's test broker. */
final class StoredCheckpoints {
  private StoredCheckpoints() {}

  /** They get the id that their orders' topic has here, and then any further edit. */
  static void restore(Path dump, String loadTopic, String topic, UnaryOperator<String> edit)
      throws IOException {
    Uuid topicId =
        Await.result(KAFKA.admin().describeTopics(List.of(topic)).allTopicNames())
            .get(topic)
            .topicId();
    List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
    for (String line : Files.readAllLines(dump)) {
      JsonNode record = Ended.parse(line);
      String checkpoint =
          record.get("value").asText().replaceFirst("(\"" + topic + "\":\")[^\"]+", "$1" + topicId);
      records.add(
          new ProducerRecord<>(
              loadTopic,
              record.get("key").asText().getBytes(UTF_8),
              edit.apply(checkpoint).getBytes(UTF_8)));
    }
    KAFKA.write(records);
  }
}
