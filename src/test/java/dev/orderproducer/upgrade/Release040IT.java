package dev.orderproducer.upgrade;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Loads and feeds as the jar of release 0.4.0 stored them. Each folder holds one with its files.
 */
class Release040IT {
  @TempDir Path folder;
  private final String loads = KAFKA.topic(1, Map.of("cleanup.policy", "compact"));
  private String topic;

  /** Only the ids of the topic and of a schema, and the files' folder, are this test's own. */
  private void restore(String name, UnaryOperator<String> edit) throws IOException {
    Path stored = Path.of("src/test/resources/stored-0.4.0", name);
    topic = KAFKA.create("stored-" + name, 1, Map.of("retention.ms", "-1"));
    KAFKA.create(loads + "-keys", 1, Map.of("cleanup.policy", "compact"));
    try (Stream<Path> files = Files.list(stored)) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
    StoredCheckpoints.restore(
        stored.resolve("checkpoints.jsonl"),
        loads,
        topic,
        checkpoint -> edit.apply(checkpoint.replace("/srv/exports", folder.toString())));
    Invoked.run(KAFKA.flags(topic), stored.resolve("orders.jsonl"), "--format", "envelope")
        .commits();
    if (Files.exists(stored.resolve("keys.jsonl"))) {
      Invoked.run(
              KAFKA.flags(loads + "-keys"), stored.resolve("keys.jsonl"), "--format", "envelope")
          .commits();
    }
  }

  private Ended run(Object... args) {
    return Invoked.run(
        KAFKA.flags(topic), "--load-id", topic, "--load-topic", loads, "-o", "json", args);
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private List<Object> feedWithTypedKeys() {
    return List.of(
        "--key-field",
        "order",
        "--key-field",
        "line",
        "--key-schema",
        folder.resolve("key.json"),
        "--per-file",
        "--once-per",
        "key");
  }

  private List<String> keys() {
    return KAFKA.records(topic).stream().map(record -> Kafka.text(record.key())).toList();
  }

  @Test
  void aFeedWithKeysRejectsASchemaAndAGrowingFileGoesOn() throws IOException {
    int id =
        REGISTRY.register(
            "stored-shop-value",
            "AVRO",
            Files.readString(Path.of("src/test/resources/stored-0.4.0/shop/order.avsc")));
    restore("shop", checkpoint -> checkpoint.replace("\"id\":1,", "\"id\":" + id + ","));
    Path rejects = folder.resolve("rejects.jsonl");
    List<Object> feed =
        List.of(
            folder.resolve("monday.csv"),
            folder.resolve("live.csv"),
            REGISTRY.flags(),
            "--key-field",
            "id",
            "--per-file",
            "--growing",
            "--once-per",
            "key",
            "--rejects",
            rejects);
    assertThat(run(feed).exits(0).outcome()).isEqualTo("already-loaded");
    assertThat(Files.readAllLines(rejects)).singleElement().asString().contains("b,two");

    write("monday.csv", "id,n\na,1\nb,2\nc,3\n");
    write("live.csv", "id,n\nc,30\nd,4\ne,5\n");
    run(feed, write("overlap.csv", "id,n\nd,4\na,1\nf,6\n")).exits(0);

    assertThat(keys()).containsExactlyInAnyOrder("a", "b", "c", "d", "e", "f");
    assertThat(KAFKA.records(topic)).allMatch(record -> record.value()[0] == 0);
    assertThat(rejects).isEmptyFile();
    assertThat(
            Invoked.run(
                    "status", "-b", KAFKA.bootstrap(), "--load-id", topic, "--load-topic", loads)
                .out())
        .contains("has committed 6 orders");
  }

  @Test
  void typedKeysFromJsonAreStillKnownAndAreNotMixedWithCsv() throws IOException {
    restore("pairs", same -> same);
    List<Object> feed = feedWithTypedKeys();
    for (String name : List.of("tuesday.jsonl", "wednesday.jsonl")) {
      run(
              feed,
              write(
                  name,
                  "{\"order\":2,\"line\":1,\"in\":\"" + name + "\"}\n{\"order\":1,\"line\":2}\n"))
          .exits(0);
      run(feed, write("other.csv", "order,line\n1,1\n"))
          .exits(2)
          .says("Deliver the orders as JSON");
    }
    assertThat(keys()).hasSize(3).doesNotHaveDuplicates();
  }

  @Test
  void aFeedKeepsTheFlagsThatItBeganWith() throws IOException {
    restore("quoted", same -> same);
    List<Object> feed =
        List.of(
            folder.resolve("monday.tsv"),
            write("tuesday.tsv", "No\tnote\n2\t\"late\n"),
            "--key-field",
            "id",
            "--rename",
            "note=text",
            "--rename",
            "No=id",
            "--set",
            "shop=north, east",
            "--delimiter",
            "\\t",
            "--encoding",
            "latin1",
            "--per-file");
    run(feed)
        .exits(2)
        .says("read with --no-trim --quote none, and this run has no --trim or --quote");
    run(feed, "--quote", "none", "--no-trim").exits(0);
    assertThat(keys()).containsExactly("1", "2");
  }

  @Test
  void aLoadTakesPreserveFromItsNextRun() throws IOException {
    restore("envelopes", same -> same);
    String first = Files.readString(folder.resolve("first.jsonl"));
    List<Object> load =
        List.of(
            write("first.jsonl", first + first.replace("\"a\"", "\"b\"")), "--format", "envelope");
    run(load, "--preserve", "timestamp").exits(0);
    run(load).exits(2).says("with --preserve timestamp");
    assertThat(keys()).containsExactly("a", "b");
  }

  @Test
  void aFeedThatHasHadCsvAndJsonStoresItsTypedKeysAgain() throws IOException {
    restore("mixed", same -> same);
    List<Object> feed = feedWithTypedKeys();
    run(feed, folder.resolve("monday.csv"), folder.resolve("tuesday.jsonl")).exits(0);
    run(feed, write("wednesday.jsonl", "{\"order\":3,\"line\":1}\n{\"order\":1,\"line\":1}\n"))
        .exits(0);
    run(feed, write("thursday.csv", "order,line\n4,1\n2,1\n")).exits(0);
    assertThat(keys()).hasSize(4).doesNotHaveDuplicates();
  }

  @Test
  void aFeedByKeySwitchesToChangeAndSendsJustTheUpdatesThatItSkipped() throws IOException {
    restore("table", same -> same);
    List<Object> feed =
        List.of(
            folder.resolve("table.csv"), "--key-field", "id", "--per-file", "--once-per", "change");
    assertThat(run(feed).exits(0).json().get("updated").asInt()).isEqualTo(1);
    assertThat(run(feed).exits(0).outcome()).isEqualTo("already-loaded");
    assertThat(KAFKA.committed(topic)).hasSize(4).endsWith("7={\"id\":\"7\",\"status\":\"paid\"}");
  }

  /** It began with decimal commas, --skip-footer 1, --trim and cp932, and its key ends in a tab. */
  @ParameterizedTest
  @CsvSource({"marks-load, --quiet", "marks-feed, --per-file --once-per key"})
  void aLoadGoesOnByTheStepsOfTheChangelog(String name, String kind) throws IOException {
    restore(name, same -> same);
    List<Object> load =
        List.of(
            write("monday.csv", "id,price\n1\t,\"19,90\"\n2,\"7,50\"\nEND,2\n"),
            "--key-field",
            "id",
            "--schema",
            folder.resolve("price.json"),
            "--trim",
            kind.split(" "));

    run(load, "--skip-footer", "1", "--encoding", "cp932").exits(2).says("x-IBM942C");
    run(load, "--skip-footer", "1", "--encoding", "x-IBM942C")
        .exits(2)
        .says(name.endsWith("feed") ? "--footer END" : "--decimal-mark comma");
    run(load, "--footer", "END", "--encoding", "x-IBM942C", "--decimal-mark", "comma").exits(0);

    assertThat(KAFKA.committed(topic))
        .containsExactly(
            "1\t={\"id\":\"1\\t\",\"price\":19.90}", "2={\"id\":\"2\",\"price\":7.50}");
  }
}
