package dev.orderproducer;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Recipes;
import dev.orderproducer.testing.StubRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Each script in docs/recipes.md that needs no tool but jq, run twice as it stands. */
class RecipesIT {
  @TempDir Path folder;

  private Ended twice(String heading) throws IOException {
    String script =
        Recipes.in("docs/recipes.md", heading)
            .replace("https://registry.example.com", REGISTRY.url);
    Recipes.run(script, folder).exits(0);
    return Recipes.run(script, folder).exits(0);
  }

  @Test
  void seedingAndAssertingInCi() throws IOException {
    assertThat(twice("Seed a topic in CI").out()).contains("Already loaded", "order4");
  }

  @Test
  void aNightlyFolder() throws IOException {
    String topic = KAFKA.create("shop-orders", 1, Map.of());
    Path exports = Files.createDirectory(folder.resolve("exports"));
    Recipes.run(Recipes.in("docs/recipes.md", "A nightly folder"), folder).exits(2);
    Files.writeString(exports.resolve("2026-12-30.csv"), "id,n\na,1\n");
    twice("A nightly folder");
    Files.writeString(exports.resolve("2026-12-31 late.csv"), "id,n\nb,2\n");
    twice("A nightly folder");
    assertThat(KAFKA.committed(topic)).hasSize(2);
  }

  @Test
  void overlappingExports() throws IOException {
    String topic = KAFKA.create("partner-orders", 1, Map.of());
    Files.writeString(folder.resolve("last-7-days.csv"), "id,exported_at\na,1\nb,1\n");
    Recipes.run(Recipes.in("docs/recipes.md", "Overlapping exports"), folder).exits(0);
    Files.writeString(folder.resolve("last-7-days.csv"), "id,exported_at\nb,2\nc,2\n");
    twice("Overlapping exports");

    assertThat(KAFKA.records(topic))
        .map(record -> Kafka.text(record.key()))
        .containsExactly("a", "b", "c");
  }

  @Test
  void aTableThatChangesAndLosesRows() throws IOException {
    String topic = KAFKA.create("statuses", 1, Map.of("cleanup.policy", "compact"));
    Files.writeString(folder.resolve("table.csv"), "id,status\n7,open\n8,open\n9,open\n");
    twice("A table that changes");
    Files.writeString(folder.resolve("table.csv"), "id,status\n7,paid\n9,open\n");
    Files.writeString(folder.resolve("deleted.txt"), "8\r\n9\r\n");
    twice("If rows are deleted");
    assertThat(KAFKA.committed(topic))
        .hasSize(7)
        .endsWith(
            "8=null",
            "9=null",
            "7={\"id\":\"7\",\"status\":\"paid\"}",
            "9={\"id\":\"9\",\"status\":\"open\"}");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "flock is a Linux command")
  void aFolderOfUpdates() throws IOException {
    String topic = KAFKA.create("stock-levels", 1, Map.of("cleanup.policy", "compact"));
    Path updates = Files.createDirectory(folder.resolve("updates"));
    twice("A folder of updates");
    for (String name : List.of("2026-12-29 5", "2026-12-30 4", "2026-12-31 5")) {
      Files.writeString(updates.resolve(name + ".csv"), "sku,n\na," + name.substring(11) + "\n");
    }
    twice("A folder of updates");
    assertThat(KAFKA.records(topic))
        .map(record -> Ended.parse(Kafka.text(record.value())).get("n").asInt())
        .containsExactly(5, 4, 5);
    assertThat(updates).isEmptyDirectory();
  }

  @Test
  void aLoadForEachFile() throws IOException {
    String topic = KAFKA.create("stock", 1, Map.of());
    Path stock = Files.createDirectory(folder.resolve("stock"));
    Files.writeString(stock.resolve("monday.csv"), "sku,n\na,1\n");
    Files.writeString(stock.resolve("tuesday.csv"), "sku,n\na,1\n");
    twice("A load for each file");

    assertThat(KAFKA.committed(topic)).hasSize(2);
  }

  @Test
  void aFileThatGrows() throws IOException {
    String topic = KAFKA.create("app-events", 1, Map.of());
    Files.setLastModifiedTime(
        Files.writeString(folder.resolve("app.log.1"), "a\n"), FileTime.fromMillis(0));
    Files.writeString(folder.resolve("app.log"), "b\nhalf");
    twice("A file that grows");
    assertThat(KAFKA.committed(topic)).containsExactly("null=a", "null=b");
  }

  @Test
  void aBackfill() throws IOException {
    String topic = KAFKA.create("live-orders", 2, Map.of());
    Invoked.run(KAFKA.flags(topic), "--order", "live=1").commits();
    Files.writeString(folder.resolve("backfill.csv"), "id,n\na,1\nb,2,3\nc,3\n");
    assertThat(twice("A backfill").out())
        .contains("would skip 2 and send 0", "has committed 2 orders");
    assertThat(KAFKA.committed(topic)).hasSize(3);
    assertThat(Files.readAllLines(folder.resolve("backfilled.jsonl")))
        .map(line -> Ended.parse(line).get("key").asText())
        .containsExactlyInAnyOrder("a", "c");
    assertThat(Files.readAllLines(folder.resolve("receipts.jsonl"))).hasSize(2);
    assertThat(Files.readAllLines(folder.resolve("rejects.jsonl"))).hasSize(1);
  }

  @Test
  void aReplay() throws IOException {
    String dead = KAFKA.create("payments-dlq", 3, Map.of("retention.ms", "-1"));
    String topic = KAFKA.create("payments", 1, Map.of());
    Instant nine = Instant.parse("2026-01-15T09:00:00Z");
    String envelopes =
        IntStream.range(-5, 70)
            .mapToObj(
                minute ->
                    "{\"key\":\"%d\",\"value\":\"v\",\"timestamp\":\"%s\"}"
                        .formatted(minute, nine.plusSeconds(60L * minute)))
            .collect(joining());
    Invoked.pipe(
            envelopes, KAFKA.flags(dead), "-", "--format", "envelope", "--preserve", "timestamp")
        .commits();
    twice("Replay an hour");
    assertThat(KAFKA.committed(topic)).hasSize(60).doesNotHaveDuplicates();
  }

  @Test
  void oneOrderFromSeveralRows() throws IOException {
    twice("One order from several rows");
    assertThat(Invoked.run("consume", KAFKA.flags("purchases"), REGISTRY.flags()).exits(0).lines())
        .containsExactly(
            "o1\t{\"order_id\":\"o1\",\"lines\":[{\"item\":\"apple\",\"quantity\":2,\"price\":0.50},{\"item\":\"mango\",\"quantity\":1,\"price\":1.90}]}",
            "o2\t{\"order_id\":\"o2\",\"lines\":[{\"item\":\"cherry\",\"quantity\":12,\"price\":0.10}]}");
  }

  @Test
  void tombstones() throws IOException {
    String topic = KAFKA.create("customers", 1, Map.of("cleanup.policy", "compact"));
    Files.writeString(folder.resolve("gone.txt"), "\uFEFF007\r\n\r\n\nc 8\n");
    twice("Delete keys with tombstones");
    assertThat(KAFKA.records(topic))
        .allMatch(record -> record.value() == null)
        .map(record -> Kafka.text(record.key()))
        .containsExactly("007", "c 8");

    Files.writeString(folder.resolve("gone.txt"), "007\nc 8\nc9 \r\nc10\n");
    Recipes.run(Recipes.in("docs/recipes.md", "Delete keys with tombstones"), folder)
        .exits(2)
        .says("gone.txt:3: ", "outer white space");
    assertThat(KAFKA.records(topic)).hasSize(2);
  }

  @Test
  void undoingALoadRestoresWhatItReplacedAndKeepsLaterUpdates() throws IOException {
    String topic = KAFKA.create("prices", 1, Map.of("cleanup.policy", "compact,delete"));
    Invoked.run(KAFKA.flags(topic), "--order", "old=1", "--order", "updated=1").commits();
    Files.writeString(folder.resolve("prices.csv"), "sku,n\nold,2\nnew,2\nupdated,2\n");
    twice("Undo a load");
    Invoked.run(KAFKA.flags(topic), "--order", "updated=3").commits();
    // The values from before the load are gone, as they would be after compaction.
    KAFKA.expire(topic, 2);

    assertThat(twice("If the load was wrong").out()).contains("No orders to send");
    assertThat(KAFKA.committed(topic)).hasSize(6).endsWith("updated=3", "old=1", "new=null");
    assertThat(KAFKA.records(topic).get(5).value()).isNull();

    loadPrice("april", "old");
    loadPrice("may", "old");
    loadPrice("june", "old");
    loadPrice("july", "other");
    undo("april").exits(5).says("First undo prices-june");
    undo("june").exits(0);
    undo("april").exits(5).says("First undo prices-may");
    undo("may").exits(0);
    undo("april").exits(0);
    assertThat(KAFKA.committed(topic)).hasSize(13).endsWith("old=1");

    loadPrice("august", "old");
    assertThat(undo("april").exits(0).out()).contains("No orders to send");
    loadPrice("september", "old");
    Files.delete(folder.resolve("before-prices-september.jsonl"));
    assertThat(undo("august").exits(0).out()).contains("No orders to send");
    assertThat(undo("september").exit()).isNotZero();
    assertThat(KAFKA.committed(topic)).hasSize(15);
  }

  private void loadPrice(String month, String key) throws IOException {
    Files.writeString(folder.resolve("prices.csv"), "sku,n\n" + key + "," + month + "\n");
    Recipes.run(Recipes.in("docs/recipes.md", "Undo a load").replace("march", month), folder)
        .exits(0);
  }

  private Ended undo(String month) throws IOException {
    return Recipes.run(
        Recipes.in("docs/recipes.md", "If the load").replace("march", month), folder);
  }

  @Test
  void theAlertFiresOnRejectsOnDroppedCorrectionsOnMissingOrdersAndOnNoResult() throws IOException {
    String topic = KAFKA.topic();
    String alert = Recipes.in("docs/operations.md", "What to alert on");
    String night =
        "order-producer day.csv --key-field id -t %s --load-id %s --per-file --once-per key --rejects rejects.jsonl -o json > result.json\n"
            .formatted(topic, topic);
    Files.writeString(folder.resolve("day.csv"), "id,n\na,1\n");
    Recipes.run(night + alert, folder).exits(0);
    Recipes.run(night + alert, folder).exits(1).says("Skipped 1 order");
    Files.writeString(folder.resolve("day.csv"), "id,n\nb,1,1\nc,1\n");
    Recipes.run(night + alert, folder).exits(1).says("Rejected 1");
    Files.writeString(folder.resolve("empty.csv"), "id,n\n");
    String withEmpty =
        night.replace("day.csv", "empty.csv day.csv") + ": > rejects.jsonl\n" + alert;
    Files.writeString(folder.resolve("day.csv"), "id,n\nc,1\n");
    Recipes.run(withEmpty, folder).exits(1).says("has no orders");
    Files.writeString(folder.resolve("day.csv"), "id,n\nd,1\n");
    Recipes.run(withEmpty, folder).exits(0);
    Files.writeString(folder.resolve("day.csv"), "id,n\nd,2\ne,1\n");
    Recipes.run(withEmpty, folder).exits(1).says("committed 1 order", "Not sent: 1 order");
    assertThat(Recipes.run(": > result.json; : > rejects.jsonl\n" + alert, folder).exit())
        .isNotZero();
  }

  private void profile(String name, String property) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("order-producer")).resolve(name + ".properties"),
        "bootstrap.servers=" + KAFKA.bootstrap() + "\n" + property);
  }

  @Test
  void aProtectedProfile() throws IOException {
    profile("production", "order-producer.protected=true");
    twice("A protected profile").says("Cluster: " + KAFKA.bootstrap());
    assertThat(KAFKA.committed("guarded-orders")).hasSize(3);
  }

  @Test
  void aCopyToAnotherRegistry() throws IOException {
    REGISTRY.register("invoices-value", "AVRO", "\"int\"");
    Invoked.run(
            KAFKA.flags(KAFKA.create("invoices", 1, Map.of())), REGISTRY.flags(), "--order", "a=7")
        .commits();
    try (StubRegistry other = new StubRegistry()) {
      IntStream.range(0, 999).forEach(i -> other.add("other", "'long'", Map.of()));
      int id = other.add("invoices-copy-value", "'int'", Map.of());
      KAFKA.create("invoices-copy", 6, Map.of("cleanup.policy", "compact"));
      profile("old", "schema.registry.url=" + REGISTRY.url);
      profile("new", "schema.registry.url=http://" + other.address());
      twice("Copy a topic to another cluster");
      assertThat(KAFKA.records("invoices-copy"))
          .map(record -> HexFormat.of().formatHex(record.value()))
          .containsExactly("00%08x0e".formatted(id));
    }
  }
}
