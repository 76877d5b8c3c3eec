package dev.orderproducer.plan;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.CsvFeed;
import dev.orderproducer.testing.Invoked;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A feed goes on as it began. */
class FeedSettingsIT {
  private static final String KEY =
      "{\"type\":\"record\",\"name\":\"K\",\"doc\":\"%s\",\"fields\":[{\"name\":\"id\",\"type\":\"string\"}]}";
  private static final List<String> REGISTRY_IN_PROPERTIES =
      List.of("-X", "schema.registry.url=" + REGISTRY.url);

  @TempDir Path folder;

  private CsvFeed begun(boolean avro, Object... flags) throws IOException {
    CsvFeed feed = new CsvFeed(folder, avro, Map.of());
    feed.write("one", "a");
    feed.run("one", flags).exits(0);
    feed.write("two", "b");
    return feed;
  }

  @Test
  void subjectsThatAreRegisteredBetweenTwoRunsChangeNothing() throws IOException {
    CsvFeed feed = begun(false, REGISTRY_IN_PROPERTIES);
    REGISTRY.register(feed.topic + "-key", "AVRO", "\"string\"");
    REGISTRY.register(feed.topic + "-value", "AVRO", "\"string\"");

    feed.run("two", REGISTRY.flags()).exits(2).says("were plain text");
    feed.run("two", REGISTRY_IN_PROPERTIES).exits(0);
    assertThat(feed.orders()).containsExactly("a=1", "b=1");
  }

  @Test
  void aNewFileGetsTheLatestValueSchemaAndKeepsTheKeySchema() throws IOException {
    CsvFeed feed = new CsvFeed(folder, true, Map.of());
    int key = REGISTRY.register(feed.topic + "-key", "AVRO", KEY.formatted("first"));
    feed.write("one", "a");
    feed.run("one").exits(0);
    REGISTRY.register(feed.topic + "-key", "AVRO", KEY.formatted("second"));
    int value = REGISTRY.register(feed.topic + "-value", "AVRO", "\"string\"");
    feed.write("two", "b");

    feed.run("two").exits(0);
    assertThat(KAFKA.records(feed.topic))
        .map(record -> ByteBuffer.wrap(record.key()).getInt(1))
        .containsExactly(key, key);
    assertThat(ByteBuffer.wrap(KAFKA.records(feed.topic).get(1).value()).getInt(1))
        .isEqualTo(value);
  }

  @Test
  void aForgottenSchemaRefusesTheRun() throws IOException {
    Path schema =
        Files.writeString(
            folder.resolve("s.json"),
            "{\"properties\":{\"id\":{\"type\":\"string\"},\"n\":{\"type\":\"integer\"}}}");
    CsvFeed feed = begun(false, "--schema", schema);

    feed.run("two").exits(2).says("a JSON Schema file", "--schema");
    feed.run("two", "--schema", schema).exits(0);
    assertThat(KAFKA.committed(feed.topic)).endsWith("b={\"id\":\"b\",\"n\":1}");
  }

  @Test
  void theAdvisedDropUnknownIsTakenByAFeedAndByALoadOfOneInput() throws IOException {
    CsvFeed feed = begun(true);
    Files.writeString(folder.resolve("two"), "id,n,note\nb,1,x\n");
    feed.run("two").exits(2).says("--drop-unknown");
    feed.run("two", "--drop-unknown", "--skip-footer", 0).exits(0);
    assertThat(feed.keys()).isEqualTo("a b");

    List<Object> load =
        List.of(
            KAFKA.flags(feed.topic),
            REGISTRY.flags(),
            "-",
            "--format",
            "json",
            "--key-field",
            "id",
            "--load-id",
            feed.id + "x");
    String first = "{\"id\":\"c\",\"n\":1}\n";
    Invoked.pipe(first, load).commits();
    Invoked.pipe(first + "{\"id\":\"d\",\"n\":1,\"note\":1}\n", load, "--drop-unknown").commits();
    assertThat(feed.keys()).isEqualTo("a b c d");
  }

  @Test
  void aProblemDoesNotAdviseAFlagThatTheFeedWouldRefuse() throws IOException {
    CsvFeed feed = begun(false);
    Files.writeString(folder.resolve("two"), "id,n\nb,\"1\"x\n");
    assertThat(feed.run("two").exits(2).says("two:2: ", "cannot change its --quote").err())
        .doesNotContain("--quote none");
  }

  @Test
  void aFirstRunAdvisesAFlagOnlyIfItCommitsNoFile() throws IOException {
    CsvFeed feed = new CsvFeed(folder, false, Map.of());
    Files.writeString(folder.resolve("one"), "id,n\na,\"1\"x\n");
    feed.write("two", "b");
    feed.run("one").exits(2).says("--quote none");
    assertThat(feed.run("one two").exits(3).says("cannot change its --quote").err())
        .doesNotContain("--quote none");
  }

  @ParameterizedTest
  @ValueSource(strings = {"e.jsonl.1", "e.jsonl-20261231", "E.JSONL.2026-12-31"})
  void aRotatedNameHasItsFilesFormat(String rotated) throws IOException {
    String topic = KAFKA.topic();
    Path live = Files.writeString(folder.resolve("e.jsonl"), "{\"id\":1}\n");
    List<Object> run =
        List.of(
            KAFKA.flags(topic), "--key-field", "id", "--load-id", topic, "--per-file", "--growing");
    Invoked.run(run, live).commits();

    Invoked.run(run, Files.writeString(folder.resolve(rotated), "{\"id\":1}\n{\"id\":2}\n"))
        .commits();
    assertThat(KAFKA.committed(topic)).containsExactly("1={\"id\":1}", "2={\"id\":2}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLoadOfEnvelopesKeepsItsPreserve(boolean isFeed) throws IOException {
    String topic = KAFKA.topic(1, Map.of("retention.ms", "-1"));
    String line = "{\"key\":\"%s\",\"value\":\"1\",\"timestamp\":1700000000000}\n";
    Path file = Files.writeString(folder.resolve("e"), line.formatted("a"));
    List<Object> run =
        List.of(
            KAFKA.flags(topic),
            file,
            "--format",
            "envelope",
            isFeed ? List.of("--per-file", "--once-per", "change") : List.of());
    List<String> preserving = List.of("--preserve", "timestamp");
    Invoked.run(run, "--load-id", topic, preserving).commits();
    Files.writeString(file, line.formatted("b"), StandardOpenOption.APPEND);

    Invoked.run(run, "--load-id", topic)
        .exits(2)
        .says("with --preserve timestamp, and this run has no --preserve");
    Invoked.run(run, "--load-id", topic, preserving).commits();
    assertThat(KAFKA.records(topic))
        .map(ConsumerRecord::timestamp)
        .containsExactly(1700000000000L, 1700000000000L);

    Invoked.run(run, "--load-id", "now-" + topic).commits();
    Invoked.run(run, "--load-id", "now-" + topic, preserving).exits(2).says("with no --preserve");
  }

  @Test
  void changedFlagsArePrintedAsTheyAreTyped() throws IOException {
    begun(false, "--quote", "none", "--no-trim")
        .run("two", "--trim")
        .exits(2)
        .says("read with --no-trim --quote none, and this run has --trim and no --quote.");
  }
}
