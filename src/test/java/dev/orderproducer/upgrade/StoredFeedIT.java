package dev.orderproducer.upgrade;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Feeds as earlier releases stored them, with a schema, rejects, copies and stored keys. */
class StoredFeedIT {
  private static final Path STORED = Path.of("src/test/resources/stored-0.3.0");
  private static final String TOPIC = "stored-feed";
  private static final String OLD_FILES = "monday.csv monday-longer.csv live.csv";

  @TempDir Path folder;
  private final String loads = KAFKA.topic(1, Map.of("cleanup.policy", "compact"));

  /** Only the ids of the topic and of the schema are this test's own. */
  private void restore() throws IOException {
    KAFKA.create(TOPIC, 1, Map.of());
    int schemaId =
        REGISTRY.register(TOPIC + "-value", "AVRO", Files.readString(STORED.resolve("order.avsc")));
    Invoked.run(
            KAFKA.flags(TOPIC),
            REGISTRY.flags(),
            STORED.resolve("dump.jsonl"),
            "--format",
            "envelope")
        .commits();
    StoredCheckpoints.restore(
        STORED.resolve("checkpoints.jsonl"),
        loads,
        TOPIC,
        checkpoint -> checkpoint.replace("\"id\":26,", "\"id\":" + schemaId + ","));
    for (String name : OLD_FILES.split(" ", -1)) {
      Files.copy(STORED.resolve(name), folder.resolve(name));
    }
    Files.writeString(
        folder.resolve("rejects.jsonl"),
        Files.readString(STORED.resolve("rejects.jsonl"))
            .replace("\"monday.csv", "\"" + folder.resolve("monday.csv")));
  }

  private Ended run(String names, Object... flags) {
    return Invoked.run(
        KAFKA.flags(TOPIC),
        Stream.of(names.split(" ")).map(folder::resolve).toList(),
        "--key-field",
        "id",
        "--load-id",
        "stored",
        "--load-topic",
        loads,
        "--per-file",
        "--growing",
        "--rejects",
        folder.resolve("rejects.jsonl"),
        "-o",
        "json",
        flags);
  }

  private List<Integer> ordersInLoads() {
    return Invoked.run("loads", "-b", KAFKA.bootstrap(), "--load-topic", loads, "-o", "json")
        .exits(0)
        .json()
        .get("loads")
        .findValues("orders")
        .stream()
        .map(JsonNode::asInt)
        .toList();
  }

  @Test
  void itGoesOnAndAnOverlappingExportLoadsOnceByKey() throws IOException {
    restore();
    assertThat(ordersInLoads()).containsExactly(2, 1, 2);
    run(OLD_FILES).exits(2).says("were encoded with " + TOPIC + "-value");
    assertThat(run(OLD_FILES, REGISTRY.flags()).exits(0).outcome()).isEqualTo("already-loaded");
    assertThat(Files.readAllLines(folder.resolve("rejects.jsonl")))
        .map(line -> Ended.parse(line).path("checkpoint").asInt())
        .containsExactlyInAnyOrder(0, 1, 2);

    Files.writeString(folder.resolve("overlap.csv"), "id,n\nh,8\nf,6\nd,4\na,1\n");
    run(OLD_FILES + " overlap.csv", REGISTRY.flags()).exits(2).says("the key 'f' has been sent");

    Files.writeString(folder.resolve("live.csv"), "7\n", StandardOpenOption.APPEND);
    Files.writeString(folder.resolve("monday-longer.csv"), "id,n\na,1\nb,2\nc,3\nd,4\n");
    run(OLD_FILES + " overlap.csv", REGISTRY.flags(), "--once-per", "key").exits(0);

    Files.writeString(
        folder.resolve("roll-up.csv"), "id,n\na,1\nb,2\nc,3\nd,4\ne,5\nf,6\ng,7\nh,8\ni,9\n");
    run("roll-up.csv", REGISTRY.flags(), "--once-per", "key").exits(0);
    assertThat(KAFKA.records(TOPIC))
        .allMatch(record -> record.value()[0] == 0)
        .map(record -> Kafka.text(record.key()))
        .containsExactlyInAnyOrder("a", "b", "c", "d", "e", "f", "g", "h", "i");
    assertThat(ordersInLoads().stream().mapToInt(Integer::intValue).sum()).isEqualTo(9);
  }

  @Test
  void keysThatWereHashedWithoutEmptyItemsStillCount() throws IOException {
    Path stored = Path.of("src/test/resources/stored-version-4");
    String topic = "stored-keys";
    KAFKA.create(topic, 1, Map.of());
    KAFKA.create(loads + "-keys", 1, Map.of("cleanup.policy", "compact"));
    StoredCheckpoints.restore(stored.resolve("checkpoints.jsonl"), loads, topic, same -> same);
    Invoked.run(KAFKA.flags(loads + "-keys"), stored.resolve("keys.jsonl"), "--format", "envelope")
        .commits();
    String newOrder = "{\"Id\":\"c\"}";
    Path overlapping =
        Files.writeString(
            folder.resolve("tuesday.jsonl"),
            newOrder + "\n" + Files.readString(stored.resolve("monday.jsonl")));

    Invoked.run(
            KAFKA.flags(topic),
            overlapping,
            "--key-field",
            "Id",
            "--load-id",
            topic,
            "--load-topic",
            loads,
            "--per-file",
            "--once-per",
            "order")
        .exits(0);
    assertThat(KAFKA.records(topic))
        .map(record -> Kafka.text(record.value()))
        .containsExactly(newOrder);
  }
}
