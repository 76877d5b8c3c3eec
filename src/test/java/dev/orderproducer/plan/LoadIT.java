package dev.orderproducer.plan;

import static dev.orderproducer.testing.Await.SHORT_TIMEOUT;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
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
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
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
    return Invoked.start(flags(csv), flags);
  }

  private List<Object> flags(String csv) {
    try {
      Path file = Files.writeString(folder.resolve(Kafka.unique("orders") + ".csv"), csv);
      return List.of("-b", KAFKA.bootstrap(), file, "--load-id", id, "--load-topic", loadTopic);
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
        .says("has committed 3 orders", "does not start with the same", "would be sent twice");
    load("id,n\na,1\n").exits(2).says("has only 1");
    start(LOADED, "-t", topic, "--key-field", "n").end().exits(2).says("--key-field");
    start(LOADED, "-t", other, "--key-field", "id").end().exits(2).says("went to topic " + topic);
    assertThat(KAFKA.uncommitted(topic)).hasSize(3);
    assertThat(KAFKA.written(other)).isZero();
  }

  @Test
  void aRecreatedTopicIsRefused() {
    load(LOADED).commits();
    KAFKA.delete(topic);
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
    Invoked first = Invoked.pausedBeforeCommit(flags(LOADED), "-t", topic, "--key-field", "id");
    try (var open = KAFKA.openTransaction(other, loadTopic, "other-load", "{}")) {
      first.resume().end().commits();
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
          start(LOADED, "-t", topic, "--key-field", "id", "--timeout", SHORT_TIMEOUT, "-o", "json")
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
        IntStream.range(0, 10_000).mapToObj(i -> i + ":" + padding + "\n").collect(joining());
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
            2000);
    Invoked run = Invoked.pausedBeforeCommit(flags);
    try (RandomAccessFile edited = new RandomAccessFile(file.toFile(), "rw")) {
      edited.seek(edited.length() - 2);
      edited.write('y');
    }
    run.resume()
        .end()
        .exits(3)
        .says("changed after it was checked", "8000 of 10000 orders are committed");
    assertThat(KAFKA.uncommitted(topic)).noneMatch(order -> order.endsWith("y"));
    Invoked.run(flags).commits();
    assertThat(KAFKA.countInSequence(topic)).isEqualTo(10_000);
  }

  @Test
  void anEmptyInputIsShorterThanWhatIsCommitted() {
    assertThat(load("").exits(0).out()).isEqualTo("No orders to send\n");
    assertThat(KAFKA.exists(loadTopic)).isFalse();
    load(LOADED).commits();
    load("").exits(2).says("has committed 3 orders", "has only 0", "export is complete");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "lines"})
  void aPipeThatEndsInTheMiddleOfALineIsRefused(String format) {
    List<Object> flags =
        List.of(
            KAFKA.flags(topic),
            "-",
            "--format",
            format,
            "--load-id",
            id,
            format.equals("csv") ? "--no-key" : List.of());
    assertThat(
            Invoked.pipe("id,total\n1,100.00\n3,7", flags)
                .exits(2)
                .says("stdin:3: ", "exporter", "load that file")
                .err())
        .doesNotContain("newline", "add ");
    assertThat(KAFKA.written(topic)).isZero();
    Invoked.pipe("id,total\n1,100.00\n3,70.00\n", flags).commits();
  }

  @Test
  void aRerunAfterItsTopicWasDeletedCreatesNothing() {
    load(LOADED).commits();
    KAFKA.delete(topic);
    assertThat(
            load(LOADED, "--create-topic")
                .exits(2)
                .says("has since been deleted", "give a new --load-id")
                .err())
        .doesNotContain("Rerun", "Created");
    assertThat(KAFKA.exists(topic)).isFalse();
  }

  @Test
  void aRunThatIsRefusedForAnyReasonCreatesNothing() {
    String missing = Kafka.unique("missing");
    List<String> flags = List.of("-t", missing, "--create-topic", "--key-field", "id");
    start("id,n\na," + "x".repeat(2 << 20), flags).end().exits(2).says("max.message.bytes");
    start(LOADED, flags, "--transaction-timeout", "20m").end().exits(2);
    assertThat(KAFKA.exists(loadTopic)).isFalse();
    load(LOADED).commits();
    start(LOADED, flags).end().exits(2).says("--topic " + topic);
    assertThat(KAFKA.exists(missing)).isFalse();
  }

  @Test
  void receiptsHaveNoGapWhenHugeKeysFillTheirLimit() {
    String csv =
        "id\n"
            + IntStream.range(0, 10)
                .mapToObj(i -> i + "x".repeat(900_000) + "\n")
                .collect(joining())
            + "a\nb\n";
    String roomy = KAFKA.topic(1, Map.of("max.message.bytes", "3000000"));
    JsonNode receipts =
        start(csv, "-t", roomy, "--key-field", "id", "--commit-every", 10, "-o", "json", "-q")
            .end()
            .exits(0)
            .json()
            .get("receipts");
    assertThat(receipts.findValuesAsText("key"))
        .map(key -> key.charAt(0))
        .containsExactly('0', '1', '2', '3', '4', '5', '6', '7', '8');
  }

  @Test
  void aCheckpointWithoutATopicIdResumesUnlessTheTopicIsPlainlyANewOne() {
    load(LOADED).commits();
    String stored =
        Kafka.text(KAFKA.records(loadTopic).get(0).value())
            .replaceFirst("(\"" + topic + "\":\")[^\"]+", "$1" + Uuid.ZERO_UUID)
            .replace("\"version\":5", "\"version\":1");
    try (var older = KAFKA.openTransaction(Kafka.unique("older"), loadTopic, id, stored)) {
      older.commitTransaction();
    }
    load(LOADED).exits(0).says("Skipped 3 orders");
    KAFKA.delete(topic);
    KAFKA.create(topic, 1, Map.of());
    load(LOADED).exits(2).says("re-created");
  }

  @Test
  void aLoadThatKeptItsPaddingIsToldToKeepIt() {
    String padded = "n, id\n1, a\n";
    load(padded, "--no-trim").commits();
    load(padded).exits(2).says("add --no-trim");
    load(padded, "--no-trim").exits(0).says("Skipped 1 order");
  }

  @Test
  void aRefusalThatAHiddenCheckpointCouldLiftWaitsForItAndBadInputDoesNot() {
    load(LOADED).commits();
    try (var open = KAFKA.openTransaction(Kafka.unique("forget"), loadTopic, id, null)) {
      assertThat(load("id,n\nz\n").exits(2).err()).doesNotContain("Transactional id");
      Invoked other =
          start("id,n\nz,1\n", "-t", topic, "--key-field", "id").awaitText("Waiting up to");
      open.commitTransaction();
      other.end().commits();
    }
    assertThat(keys()).containsExactly("a", "b", "c", "z");
  }

  @Test
  void aRerunWithNothingToSendFencesNobody() {
    load(LOADED).commits();
    Invoked longer =
        Invoked.pausedBeforeCommit(flags(LOADED + "d,4\n"), "-t", topic, "--key-field", "id");
    load(LOADED).exits(0).says("Skipped 3 orders");
    longer.resume().end().commits();
  }

  @Test
  void aTopicWithAnotherIdThatCouldHoldTheOrdersMayBeACopy() {
    load(LOADED).commits();
    var mirrored =
        KAFKA.records(topic).stream()
            .map(record -> new ProducerRecord<>(topic, record.key(), record.value()))
            .toList();
    KAFKA.delete(topic);
    KAFKA.create(topic, 1, Map.of());

    KAFKA.write(mirrored.subList(0, 2));
    assertThat(load(LOADED).exits(2).says("too few offsets", "shows none of them").err())
        .doesNotContain("were deleted with it");

    KAFKA.write(mirrored.subList(2, 3));
    assertThat(
            load(LOADED)
                .exits(2)
                .says("may be a copy", "`order-producer consume -t " + topic, "would send it twice")
                .err())
        .doesNotContain("were deleted with it");
    assertThat(keys()).containsExactly("a", "b", "c");
  }
}
