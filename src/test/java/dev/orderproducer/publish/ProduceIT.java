package dev.orderproducer.publish;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Orders that arrive, and input that is refused before any of it does. */
class ProduceIT {
  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void ordersArriveWithHeadersAndReceipts() {
    String topic = KAFKA.topic();
    Invoked.run(
            KAFKA.flags(topic),
            "--order",
            "o3=cherry",
            "--order",
            "o4=é",
            "-H",
            "run=7",
            "-H",
            "run=8")
        .commits()
        .says(
            "Transactional id: order-producer-",
            "o3 -> " + topic + ", partition 0, offset 0",
            "Committed 2 orders");
    assertThat(KAFKA.committed(topic)).containsExactly("o3=cherry", "o4=é");
    assertThat(KAFKA.records(topic).get(1).headers().headers("run"))
        .extracting(h -> Kafka.text(h.value()))
        .containsExactly("7", "8");
  }

  @Test
  void quietKeepsOnlyTheResult() {
    assertThat(Invoked.run(KAFKA.flags(KAFKA.topic()), "-q", "--sample").commits().err()).isEmpty();
  }

  @Test
  void csvRowsArriveCellForCellAndEachKeysInOrderInOnePartition() throws IOException {
    String topic = KAFKA.topic(5, Map.of());
    String rows =
        IntStream.range(0, 3000)
            .mapToObj(i -> "k" + i % 20 + ",0" + i + ",\"a \"\"b\"\", é\"\n")
            .collect(joining());
    Invoked.run(KAFKA.flags(topic), file("orders.csv", "id,n,note\n" + rows), "--key-field", "id")
        .commits();
    var byKey =
        KAFKA.records(topic).stream().collect(Collectors.groupingBy(r -> Kafka.text(r.key())));
    assertThat(byKey).hasSize(20);
    for (int k = 0; k < 20; k++) {
      String key = "k" + k;
      List<String> expected =
          IntStream.iterate(k, i -> i < 3000, i -> i + 20)
              .mapToObj(
                  i -> "{\"id\":\"" + key + "\",\"n\":\"0" + i + "\",\"note\":\"a \\\"b\\\", é\"}")
              .toList();
      assertThat(byKey.get(key)).extracting(r -> Kafka.text(r.value())).isEqualTo(expected);
      assertThat(byKey.get(key).stream().map(ConsumerRecord::partition).distinct()).hasSize(1);
    }
  }

  @Test
  void filesAndStdinShareOneTransaction() throws IOException {
    String topic = KAFKA.topic();
    JsonNode json =
        Invoked.pipe(
                "b\n",
                KAFKA.flags(topic),
                file("1.txt", "a\n"),
                "-",
                file("3.CSV", "n\nc\n"),
                "--no-key",
                "--expect",
                3,
                "-o",
                "json")
            .exits(0)
            .json();
    assertThat(json.at("/transactions/committed").asInt()).isEqualTo(1);
    assertThat(KAFKA.committed(topic)).containsExactly("null=a", "null=b", "null={\"n\":\"c\"}");
  }

  @Test
  void theJsonReportMatchesTheTopic() {
    String topic = KAFKA.topic(3, Map.of());
    String lines = IntStream.range(0, 1500).mapToObj(i -> i + ":v\n").collect(joining());
    JsonNode json =
        Invoked.pipe(lines, KAFKA.flags(topic), "-", "--key-separator", ":", "-o", "json")
            .exits(0)
            .json();
    assertThat(json.fieldNames())
        .toIterable()
        .containsExactly(
            "outcome",
            "orders",
            "committed",
            "added",
            "updated",
            "skipped",
            "pending",
            "changed",
            "waitingBytes",
            "rejected",
            "cluster",
            "transactionalId",
            "transactions",
            "elapsedMs",
            "ordersPerSecond",
            "partitions",
            "receipts",
            "receiptsComplete",
            "schemas",
            "files",
            "problems",
            "checkComplete",
            "error");
    assertThat(json.get("committed").asInt()).isEqualTo(1500);
    var records = KAFKA.records(topic);
    var byKey = records.stream().collect(Collectors.toMap(r -> Kafka.text(r.key()), r -> r));
    assertThat(json.get("receipts")).hasSize(1000);
    for (int i = 0; i < 1000; i++) {
      var record = byKey.get(String.valueOf(i));
      assertThat(json.get("receipts").get(i).toString())
          .isEqualTo(
              "{\"key\":\"%d\",\"topic\":\"%s\",\"partition\":%d,\"offset\":%d,\"timestamp\":%d}",
              i, topic, record.partition(), record.offset(), record.timestamp());
    }
    assertThat(json.get("partitions"))
        .hasSize(3)
        .allSatisfy(
            span -> {
              long count =
                  records.stream()
                      .filter(r -> r.partition() == span.get("partition").asInt())
                      .count();
              assertThat(
                      List.of(
                          span.get("orders").asLong(),
                          span.get("firstOffset").asLong(),
                          span.get("lastOffset").asLong()))
                  .containsExactly(count, 0L, count - 1);
            });
  }

  @Test
  void aMissingTopicIsRefusedAndNotCreated() {
    String topic = Kafka.unique("typo");
    Invoked.run(KAFKA.flags(topic), "--order", "a=1").exits(2).says(topic, "--create-topic");
    Invoked.run(KAFKA.flags(topic), "--sample").exits(2).says(topic, "--create-topic");
    assertThat(KAFKA.exists(topic)).isFalse();
  }

  @Test
  void fourParallelRunsRaceToCreateATopicAndAllCommit() {
    String topic = Kafka.unique("raced");
    List<Future<Invoked>> runs =
        IntStream.range(0, 4)
            .mapToObj(
                i ->
                    Await.inBackground(
                        () ->
                            Invoked.pausedBeforeCommit(
                                KAFKA.flags(topic),
                                "--order",
                                i + "=v",
                                "--create-topic",
                                "--partitions",
                                3)))
            .toList();
    runs.stream().map(Await::result).toList().forEach(run -> run.resume().end().commits());
    assertThat(KAFKA.committed(topic)).containsExactlyInAnyOrder("0=v", "1=v", "2=v", "3=v");
    assertThat(KAFKA.highWatermarks(topic)).hasSize(3);
  }

  @Test
  void badInputSendsNothingEvenForUncommittedReaders() throws IOException {
    String topic = KAFKA.topic();
    Path good = file("good.txt", "a:1\n");
    List<Object> flags = List.of(KAFKA.flags(topic), "--key-separator", ":");
    Invoked.run(flags, file("big.txt", "a:1\nb:" + "x".repeat(2 << 20) + "\nc:3\n"))
        .exits(2)
        .says("big.txt:2: ", "max.message.bytes");
    Invoked.run(flags, file("last.txt", "a:1\nb:2\nc")).exits(2).says("last.txt:3: ");
    Invoked.run(flags, good, folder.resolve("gone.txt")).exits(2).says("gone.txt: no such file");
    Invoked.run(flags, good, folder).exits(2).says("directory");
    assertThat(KAFKA.written(topic)).isZero();
  }

  @Test
  void badInputFencesNobody() {
    String topic = KAFKA.topic();
    String id = Kafka.unique("busy");
    try (var other = KAFKA.openTransaction(id, topic, "a", "1")) {
      Invoked.pipe("x".repeat(2 << 20), KAFKA.flags(topic), "-", "--transactional-id", id).exits(2);
      other.commitTransaction();
    }
    assertThat(KAFKA.committed(topic)).containsExactly("a=1");
  }

  @Test
  void anOrderMayBeExactlyAsLargeAsTheBrokerAllows() {
    String topic = KAFKA.topic(1, Map.of("max.message.bytes", "1000"));
    String largest = "x".repeat(926);
    Invoked.pipe(largest + "\n" + "small\n".repeat(500), KAFKA.flags(topic), "-", "-H", "h=1")
        .commits();
    Invoked.pipe(largest + "x", KAFKA.flags(topic), "-", "-H", "h=1")
        .exits(2)
        .says("takes 1,001 bytes");
    assertThat(KAFKA.committed(topic)).hasSize(501);
    try (var plain = KAFKA.producer(Kafka.unique("plain"), Duration.ofMinutes(1))) {
      plain.beginTransaction();
      var record = new ProducerRecord<String, String>(topic, largest + "x");
      record.headers().add("h", new byte[] {'1'});
      assertThatThrownBy(() -> plain.send(record).get())
          .hasCauseInstanceOf(RecordTooLargeException.class);
    }
  }

  @Test
  void aKeylessOrderForACompactedTopicIsRefused() {
    String topic = KAFKA.topic(1, Map.of("cleanup.policy", "compact"));
    Invoked.pipe("a\n", KAFKA.flags(topic), "-").exits(2).says("stdin:1: ", "compacted");
  }

  @ParameterizedTest
  @CsvSource({
    "max.request.size=10, max.request.size",
    "delivery.timeout.ms=100, delivery.timeout.ms",
    "interceptor.classes=org.example.Gone, org.example.Gone"
  })
  void aSettingThatFailsOnlyInTheProducerIsRefusedToo(String setting, String named) {
    Invoked.run(KAFKA.flags(KAFKA.topic()), "--sample", "-X", setting).exits(2).says(named);
  }

  @Test
  void theFlagBeatsAPropertyWhichBeatsTheFile() throws IOException {
    String topic = KAFKA.topic();
    String nobody = "bootstrap.servers=" + Ports.address(Ports.free());
    Path config =
        file("client.properties", nobody + "\nacks=0\nvalue.serializer=org.example.Avro\n");
    Invoked.run(
            "-t",
            topic,
            "--sample",
            "--command-config",
            config,
            "-X",
            "acks=all",
            "-X",
            "bootstrap.servers=" + KAFKA.bootstrap())
        .commits();
    Invoked.run(KAFKA.flags(topic), "--sample", "-X", nobody).commits();
    assertThat(KAFKA.committed(topic)).hasSize(4);
  }
}
