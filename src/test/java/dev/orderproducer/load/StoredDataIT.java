package dev.orderproducer.load;

import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;

/** What release 0.1.0 stored, as its jar wrote it. Every later release must open it whole. */
class StoredDataIT {
  private static final Path STORED = Path.of("src/test/resources/stored-0.1.0");

  @Test
  void aVersion1CheckpointResumes() throws IOException {
    String loads = KAFKA.topic(1, Map.of("cleanup.policy", "compact"));
    String topic = KAFKA.create("stored-orders", 1, Map.of());
    Invoked.pipe("a\nb\nc\n", KAFKA.flags(topic), "-").commits();
    // Only the topic's id is this cluster's own.
    Uuid id =
        Await.result(KAFKA.admin().describeTopics(List.of(topic)).allTopicNames())
            .get(topic)
            .topicId();
    String checkpoint =
        Files.readString(STORED.resolve("checkpoint.json"))
            .replaceFirst("(stored-orders\":\")[^\"]+", "$1" + id);
    try (var older = KAFKA.openTransaction(Kafka.unique("older"), loads, "stored", checkpoint)) {
      older.commitTransaction();
    }
    Invoked.run(
            KAFKA.flags(topic),
            STORED.resolve("orders.csv"),
            "--key-field",
            "id",
            "--load-id",
            "stored",
            "--load-topic",
            loads)
        .commits()
        .says("Skipped 3 orders");
    assertThat(KAFKA.committed(topic)).hasSize(4).endsWith("4={\"id\":\"4\",\"note\":\"later\"}");
  }

  @Test
  void aDumpIsRestoredByteForByte() throws IOException {
    String topic = KAFKA.topic();
    Path dump = STORED.resolve("dump.jsonl");
    Invoked.run(KAFKA.flags(topic), dump, "--format", "envelope").commits();
    List<ConsumerRecord<byte[], byte[]>> records = KAFKA.records(topic);
    assertThat(records)
        .map(record -> record.value() == null ? null : HexFormat.of().formatHex(record.value()))
        .containsExactly("00000000010461620a", "0000000001ff80", "c3a90a22", "", null);
    assertThat(records)
        .map(record -> record.key() == null ? null : HexFormat.of().formatHex(record.key()))
        .containsExactly("0000000000000007", "80", null, "", "6b");
    assertThat(records.get(2).headers())
        .map(header -> header.key() + "=" + Arrays.toString(header.value()))
        .containsExactly("h=null", "h=[-1]");
  }
}
