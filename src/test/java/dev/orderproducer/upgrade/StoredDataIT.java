package dev.orderproducer.upgrade;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Ended;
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
import org.junit.jupiter.api.io.TempDir;

/**
 * What releases 0.1.0 and 0.2.0 stored, as their jars wrote it. Every later release must open it
 * whole.
 */
class StoredDataIT {
  private static final Path STORED = Path.of("src/test/resources/stored-0.1.0");
  private static final Path STORED_2 = Path.of("src/test/resources/stored-0.2.0");

  @Test
  void aVersion1CheckpointResumes() throws IOException {

    String topic = KAFKA.create("stored-orders", 1, Map.of());
    Invoked.pipe("a\nb\nc\n", KAFKA.flags(topic), "-").commits();
    String loads = loadTopicWith(Files.readString(STORED.resolve("checkpoint.json")), topic);
    Invoked.run(
            KAFKA.flags(topic),
            STORED.resolve("orders.csv"),
            "--key-field",
            "id",
            "--load-id",
            "stored",
            "--load-topic",
            loads,
            "-X",
            "key.serializer=org.apache.kafka.common.serialization.LongSerializer",
            "-X",
            "partitioner=consistent_random")
        .commits()
        .says("Skipped 3 orders", "keeps the partitioner that it began with, murmur2_random");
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

  /** Only the topic's id is this cluster's own. */
  private static String loadTopicWith(String checkpoint, String topic) {
    String loads = KAFKA.topic(1, Map.of("cleanup.policy", "compact"));
    Uuid id =
        Await.result(KAFKA.admin().describeTopics(List.of(topic)).allTopicNames())
            .get(topic)
            .topicId();
    try (var older =
        KAFKA.openTransaction(
            Kafka.unique("older"),
            loads,
            "stored",
            checkpoint.replaceFirst("(" + topic + "\":\")[^\"]+", "$1" + id))) {
      older.commitTransaction();
    }
    return loads;
  }

  @Test
  void aCheckpointThatTookAJsonSchemaForAvroResumes() throws IOException {
    String topic = KAFKA.create("xj4", 1, Map.of());
    String schema = "{\"$schema\":\"http://json-schema.org/draft-07/schema#\",\"type\":\"string\"}";
    int id = REGISTRY.register(topic + "-value", "JSON", schema);
    List<Object> flags = List.of(KAFKA.flags(topic), REGISTRY.flags(), "-");
    Invoked.pipe("a\n", flags).commits();
    String checkpoint =
        Files.readString(
                Path.of("src/test/resources/stored-version-4/json-schema-read-as-avro.json"))
            .replace("\"id\":11,", "\"id\":" + id + ",");

    String damaged = loadTopicWith(checkpoint.replace("b98530", "000000"), topic);
    Invoked.pipe("a\nb\n", flags, "--load-id", "stored", "--load-topic", damaged)
        .exits(2)
        .says("that id is another schema");
    Invoked.pipe(
            "a\nb\n",
            flags,
            "--load-id",
            "stored",
            "--load-topic",
            loadTopicWith(checkpoint, topic))
        .commits()
        .says("Skipped 1 order");
    assertThat(KAFKA.committed(topic)).hasSize(2).last().asString().endsWith("\"b\"");
  }

  @Test
  void aVersion2CheckpointWithASchemaAndRejectsResumes(@TempDir Path folder) throws IOException {
    String topic = KAFKA.create("stored-avro", 1, Map.of());
    String schema = Files.readString(STORED_2.resolve("order.avsc"));
    int id = REGISTRY.register(topic + "-value", "AVRO", schema);
    REGISTRY.register(topic + "-value", "AVRO", "\"string\"");
    String loads =
        loadTopicWith(
            Files.readString(STORED_2.resolve("checkpoint.json"))
                .replace("\"id\":1,", "\"id\":" + id + ","),
            topic);
    Path rejects = folder.resolve("rejects.jsonl");
    List<Object> flags =
        List.of(
            KAFKA.flags(topic),
            REGISTRY.flags(),
            "-",
            "--format",
            "csv",
            "--key-field",
            "id",
            "--time-zone",
            "UTC",
            "--load-id",
            "stored",
            "--rejects",
            rejects);
    List<Object> load = List.of(flags, "--load-topic", loads);
    String orders = Files.readString(STORED_2.resolve("orders.csv"));

    // A line that 0.2.0 would have set aside, and that now refuses a run.
    assertThat(
            Invoked.pipe(orders.replaceFirst("c,5.*", "c"), load)
                .exits(2)
                .says("stdin:4: ", "delete the line")
                .err())
        .doesNotContain("--load-id");
    assertThat(
            Invoked.pipe(orders.replace("two", "2"), load).exits(2).says("delete the rows").err())
        .doesNotContain("--load-id");
    Invoked.pipe(orders.replaceAll("(?m)^[bc],.*\n", ""), load, "--plan").exits(0);

    Invoked.pipe(orders, load).commits().says("Skipped 3 orders", "Rejected 2 bad orders");

    assertThat(Files.readAllLines(rejects))
        .map(line -> Ended.parse(line).get("line").asInt())
        .containsExactly(3, 4);
    assertThat(KAFKA.records(topic))
        .map(record -> HexFormat.of().formatHex(record.value()))
        .containsExactly("00%08x".formatted(id) + "0266" + "0400c8" + "c0b3f0caef66");
    goesOnPastOrdersThatANewerRuleRefuses(flags, topic);
  }

  @Test
  void aDumpWithDecodedFieldsIsRestoredByteForByte() {
    String topic = KAFKA.topic();

    Invoked.run(KAFKA.flags(topic), STORED_2.resolve("dump.jsonl"), "--format", "envelope")
        .commits();

    assertThat(KAFKA.records(topic))
        .map(
            record ->
                HexFormat.of().formatHex(record.key())
                    + " "
                    + HexFormat.of().formatHex(record.value()))
        .containsExactly(
            "61 000000000102610407c680e4cbcaef66",
            "64 000000000102640402eec0e0e1caef66",
            "65 000000000102650264808ae9caef66",
            "00000000020267 00000000010267020100");
  }

  /** Under another annotation, every total that the checkpoint covers is now a bad order. */
  private static void goesOnPastOrdersThatANewerRuleRefuses(List<Object> flags, String topic)
      throws IOException {
    int id =
        REGISTRY.register(
            topic + "-value",
            "AVRO",
            Files.readString(STORED_2.resolve("order.avsc")).replace("\"decimal\"", "\"money\""));
    String loads =
        loadTopicWith(
            Files.readString(STORED_2.resolve("checkpoint.json"))
                .replace("\"version\":1,\"id\":1,", "\"version\":3,\"id\":" + id + ","),
            topic);
    String orders =
        Files.readString(STORED_2.resolve("orders.csv"))
            .replace("f,2,", "f,\"{\"\"raw\"\":\"\"AMg=\"\"}\",");
    assertThat(
            Invoked.pipe(orders, flags, "--load-topic", loads)
                .exits(2)
                .says("delete the rows")
                .err())
        .doesNotContain("--load-id");
    Invoked.pipe(orders.replaceAll("(?m)^[bc],.*\n", ""), flags, "--load-topic", loads)
        .commits()
        .says("Skipped 3 orders");
    assertThat(KAFKA.records(topic))
        .last()
        .extracting(record -> HexFormat.of().formatHex(record.value()))
        .isEqualTo("00%08x".formatted(id) + "0266" + "0400c8" + "c0b3f0caef66");
  }
}
