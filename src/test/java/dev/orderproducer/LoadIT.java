package dev.orderproducer;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a rerun of a load sends, skips and refuses. */
class LoadIT {
  private static final String LOADED = "id,n\na,1\nb,2\nc,3\n";

  @TempDir Path folder;

  private final String topic = KAFKA.topic();
  private final String id = Kafka.unique("load");
  private final String loadTopic = Kafka.unique("loads");

  private Invoked start(String csv, Object... flags) {
    try {
      Path file = Files.writeString(folder.resolve(Kafka.unique("orders") + ".csv"), csv);
      return Invoked.start(
          "-b", KAFKA.bootstrap(), file, "--load-id", id, "--load-topic", loadTopic, flags);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Ended load(String csv, Object... flags) {
    return start(csv, "-t", topic, "--key-field", "id", flags).end();
  }

  private List<String> keys() {
    return KAFKA.records(topic).stream().map(record -> Kafka.text(record.key())).toList();
  }

  @Test
  void aRenamedFileWithOtherLineEndsAndHeadersIsAlreadyLoaded() {
    load(LOADED, "-H", "run=1")
        .commits()
        .says(
            "Created topic " + loadTopic + ", compacted",
            "Transactional id: " + id + "-order-producer");
    assertThat(
            load(LOADED.replace("\n", "\r\n"), "-H", "run=2")
                .exits(0)
                .says("Skipped 3 orders")
                .out())
        .isEqualTo("Already loaded; nothing to send\n");
    assertThat(load(LOADED, "-o", "json").outcome()).isEqualTo("already-loaded");
    assertThat(keys()).containsExactly("a", "b", "c");
  }

  @Test
  void aLongerExportSendsOnlyItsNewRows() {
    load(LOADED, "--commit-every", 2).commits().says("2 transactions", "0 aborted");
    JsonNode json = load(LOADED + "d,4\ne,5\n", "--commit-every", 1, "-o", "json").exits(0).json();
    assertThat(
            Stream.of("/orders", "/skipped", "/committed", "/transactions/committed")
                .map(field -> json.at(field).asInt()))
        .containsExactly(5, 3, 2, 2);
    assertThat(json.get("receipts").findValuesAsText("key")).containsExactly("d", "e");
    assertThat(keys()).containsExactly("a", "b", "c", "d", "e");
  }

  @Test
  void otherOrdersAreRefusedAndNothingIsSent() {
    load(LOADED).commits();
    String other = KAFKA.topic();
    load(LOADED.replace("b,2", "b,9") + "d,4\n")
        .exits(2)
        .says("has committed 3 orders", "does not start with the same", "would send them again");
    load("id,n\na,1\n").exits(2).says("has only 1");
    start(LOADED, "-t", topic, "--key-field", "n").end().exits(2).says("--key-field");
    start(LOADED, "-t", other, "--key-field", "id").end().exits(2).says("went to topic " + topic);
    assertThat(KAFKA.uncommitted(topic)).hasSize(3);
    assertThat(KAFKA.written(other)).isZero();
  }

  @Test
  void aRecreatedTopicIsRefused() {
    load(LOADED).commits();
    Await.result(KAFKA.admin().deleteTopics(List.of(topic)).all());
    Await.until("the deletion", () -> !KAFKA.exists(topic));
    KAFKA.create(topic, 1, Map.of());
    load(LOADED).exits(2).says("re-created");
    assertThat(KAFKA.written(topic)).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"delete", "compact,delete"})
  void aLoadTopicThatWouldForgetIsRefused(String policy) {
    KAFKA.create(loadTopic, 1, Map.of("cleanup.policy", policy));
    load(LOADED).exits(2).says("cleanup.policy=" + policy);
    assertThat(KAFKA.written(topic)).isZero();
  }

  @Test
  void aCheckpointOfALaterVersionFails() {
    KAFKA.create(loadTopic, 1, Map.of("cleanup.policy", "compact"));
    try (var later =
        KAFKA.openTransaction(Kafka.unique("later"), loadTopic, id, "{\"version\":99}")) {
      later.commitTransaction();
    }
    load(LOADED).exits(1).says("version 99");
    assertThat(KAFKA.written(topic)).isZero();
  }

  @Test
  void anAbortedCheckpointIsNeverBelieved() {
    load(LOADED).commits();
    String checkpoint = Kafka.text(KAFKA.records(loadTopic).get(0).value());
    String second = Kafka.unique("load");
    try (var crashed =
        KAFKA.openTransaction(Kafka.unique("crashed"), loadTopic, second, checkpoint)) {
      crashed.abortTransaction();
    }
    Invoked.pipe(
            LOADED,
            KAFKA.flags(topic),
            "-",
            "--format",
            "csv",
            "--key-field",
            "id",
            "--load-id",
            second,
            "--load-topic",
            loadTopic,
            "-X",
            "isolation.level=read_uncommitted")
        .commits();
    assertThat(keys()).hasSize(6);
  }

  @Test
  void aCheckpointBehindAnOpenTransactionIsWaitedFor() {
    KAFKA.create(loadTopic, 1, Map.of("cleanup.policy", "compact"));
    String other = Kafka.unique("other");
    Invoked first =
        start(LOADED, "-t", topic, "--key-field", "id", "--hold", "2s").awaitText("Holding");
    try (var open = KAFKA.openTransaction(other, loadTopic, "other-load", "{}")) {
      first.end().commits();
      JsonNode status =
          Invoked.run(
                  "status",
                  KAFKA.flags(topic),
                  "--load-id",
                  id,
                  "--load-topic",
                  loadTopic,
                  "-o",
                  "json")
              .exits(0)
              .json();
      assertThat(status.at("/load/heldBack").asBoolean()).isTrue();
      assertThat(status.at("/openTransactions/0/transactionalId").asText()).isEqualTo(other);
      Invoked rerun =
          start(LOADED, "-t", topic, "--key-field", "id", "--timeout", "2s", "-o", "json")
              .awaitText("Waiting up to 70s for the open transaction " + other);
      open.abortTransaction();
      assertThat(rerun.end().exits(0).outcome()).isEqualTo("already-loaded");
    }
    assertThat(keys()).containsExactly("a", "b", "c");
  }

  @Test
  void aFileThatChangesMidLoadCommitsOnlyWhatWasCheckedAndMayBeMended() throws IOException {
    String padding = "x".repeat(1000);
    String checked =
        IntStream.range(0, 1000).mapToObj(i -> i + ":" + padding + "\n").collect(joining());
    Path file = Files.writeString(folder.resolve("orders.txt"), checked);
    List<Object> flags =
        List.of(
            KAFKA.flags(topic),
            file,
            "--key-separator",
            ":",
            "--load-id",
            id,
            "--commit-every",
            200);
    Invoked run = Invoked.start(flags, "--hold", "500ms").awaitText("Holding");
    try (RandomAccessFile edited = new RandomAccessFile(file.toFile(), "rw")) {
      edited.seek(edited.length() - 2);
      edited.write('y');
    }
    run.end().exits(3).says("changed after it was checked", "600 of 1000 orders are committed");
    assertThat(KAFKA.uncommitted(topic)).noneMatch(order -> order.endsWith("y"));
    Invoked.run(flags).commits();
    assertThat(KAFKA.countInSequence(topic)).isEqualTo(1000);
  }
}
