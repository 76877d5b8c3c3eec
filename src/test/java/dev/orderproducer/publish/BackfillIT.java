package dev.orderproducer.publish;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Launched;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Planning a load, setting bad rows aside, pacing it and proving where it landed. */
class BackfillIT {
  @TempDir Path folder;
  private final String topic = KAFKA.topic(3, Map.of());
  private final String id = Kafka.unique("load");

  private Path csv(int rows, IntFunction<String> row) throws IOException {
    return Files.write(
        folder.resolve("orders.csv"),
        (Iterable<String>)
            () ->
                IntStream.range(-1, rows).mapToObj(i -> i < 0 ? "id,n" : row.apply(i)).iterator());
  }

  private List<Object> load(Path file) {
    return List.of(KAFKA.flags(topic), file, "--key-field", "id", "--load-id", id, "-o", "json");
  }

  private static List<JsonNode> lines(Path file) throws IOException {
    return Files.readAllLines(file).stream().map(Ended::parse).toList();
  }

  @Test
  void twelveBadRowsOfFiftyThousandAreSetAsideWithTheirLinesAndText() throws IOException {
    List<String> bad =
        List.of(
            "a,1,extra",
            ",1",
            " ,1",
            "\"two\r\nlines\",1,extra",
            "huge," + "x".repeat(1_100_000),
            "b,1,,");
    IntPredicate isBad = i -> i % 4000 == 7 && i < 48_000;
    Path file = csv(50_000, i -> isBad.test(i) ? bad.get(i / 4000 % 6) : i + ",1");
    Path rejects = folder.resolve("rejects.jsonl");
    Invoked.run(load(file), "--rejects", rejects, "--max-rejects", 11)
        .exits(2)
        .says("12 bad orders", "--max-rejects is 11");
    Invoked.run(load(file), "--rejects", rejects, "--plan").exits(0);
    Invoked.run(file, "--key-field", "id", "--rejects", rejects, "--dry-run").exits(0);
    assertThat(rejects).doesNotExist();
    JsonNode result =
        Invoked.run(load(file), "--rejects", rejects, "--expect", 50_000).exits(0).json();
    assertThat(Stream.of("committed", "rejected").map(field -> result.get(field).asInt()))
        .containsExactly(49_988, 12);
    assertThat(lines(rejects)).hasSize(12);
    for (int n = 0; n < 12; n++) {
      JsonNode reject = lines(rejects).get(n);
      assertThat(reject.get("text").asText()).isEqualTo(bad.get(n % 6));
      assertThat(reject.get("line").asInt()).isEqualTo(4000 * n + 9 + (n + 2) / 6);
      assertThat(reject.get("reason").asText())
          .contains(
              List.of(
                      "3 cells",
                      "is empty",
                      "is empty",
                      "3 cells",
                      "max.message.bytes",
                      "ends in a separator")
                  .get(n % 6));
    }
    assertThat(Files.getPosixFilePermissions(rejects))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(Invoked.run(load(file), "--rejects", rejects).exits(0).outcome())
        .isEqualTo("already-loaded");
    Invoked.run(load(csv(50_000, i -> i + ",2")), "--rejects", rejects)
        .exits(2)
        .says("does not start with the same");
    assertThat(lines(rejects)).hasSize(12);
    assertThat(KAFKA.committed(topic)).hasSize(49_988).doesNotHaveDuplicates();

    for (int committed : List.of(12, 0)) {
      assertThat(
              Invoked.run(load(csv(50_000, i -> i + ",1")), "--rejects", rejects)
                  .exits(0)
                  .json()
                  .get("committed")
                  .asInt())
          .isEqualTo(committed);
    }
    assertThat(lines(rejects)).isEmpty();
    assertThat(KAFKA.committed(topic)).hasSize(50_000).doesNotHaveDuplicates();
  }

  @Test
  void aBrokenLineOfJsonLinesIsARejectButCutInputIsNot() throws IOException {
    Path rejects = folder.resolve("rejects.jsonl");
    List<Object> flags =
        List.of(KAFKA.flags(topic), "-", "--rejects", rejects, "--key-field", "id", "--format");
    Invoked.pipe("{\"id\":1}\n{\"id\":2,\"n\":\"cu", flags, "json")
        .exits(2)
        .says("ends in the middle");
    Invoked.pipe("id,n\n1,a\n2", flags, "csv").exits(2).says("export is complete");
    Invoked.pipe("id,n\n1,a\n2,\"b\n3,c\n", flags, "csv").exits(2).says("never closes");
    Invoked.pipe("id,n\n,a\n", flags, "csv").exits(2).says("no good one");
    assertThat(rejects).doesNotExist();
    Invoked.pipe(
            "{\"id\":1,\"n\":7\n{\"id\":2}\n{\"id\":3}}\n{\"n\": 4}\n{\"id\":5}", flags, "json")
        .commits()
        .says("Rejected 3 bad orders");
    assertThat(lines(rejects))
        .map(reject -> reject.get("text").asText())
        .containsExactly("{\"id\":1,\"n\":7", "{\"id\":3}}", "{\"n\": 4}");
    assertThat(KAFKA.committed(topic)).containsExactlyInAnyOrder("2={\"id\":2}", "5={\"id\":5}");
  }

  @Test
  void aRowThatDidNotFitOneSchemaIsAMendUnderAnother() throws IOException {
    String schema =
        "{\"type\":\"record\",\"name\":\"N\",\"fields\":[{\"name\":\"id\",\"type\":\"int\"},{\"name\":\"n\",\"type\":\"%s\"}]}";
    REGISTRY.register(topic + "-value", "AVRO", schema.formatted("int"));
    IntFunction<String> row = i -> i + (i % 3 == 1 ? ",two" : ",2");
    List<Object> flags = List.of(REGISTRY.flags(), "--rejects", folder.resolve("rejects.jsonl"));
    Invoked.run(load(csv(3, row)), flags).exits(0).says("orders.csv:3: n: 'two'");
    REGISTRY.register(topic + "-value", "AVRO", schema.formatted("string"));
    Invoked.run(load(csv(6, row)), flags, "--schema", topic + "-value").exits(0);
    Invoked.run(load(csv(7, row)), flags).exits(0);
    assertThat(KAFKA.records(topic))
        .map(record -> Kafka.text(record.key()))
        .containsExactlyInAnyOrder("0", "1", "2", "3", "4", "5", "6");
  }

  @Test
  void aMillionReceiptsFitAHeapOf64AndMatchTheTopic() throws IOException {
    int orders = 1_000_000;
    Path receipts = folder.resolve("receipts.jsonl");
    Launched.withJvm(List.of("-Xmx64m"), load(csv(orders, i -> i + ",1")), "--receipts", receipts)
        .end()
        .exits(0);
    long[] places = new long[orders];
    long[] times = new long[orders];
    KAFKA.read(
        topic,
        "read_committed",
        record -> {
          int n = Integer.parseInt(Kafka.text(record.key()));
          places[n] = record.offset() * 3 + record.partition();
          times[n] = record.timestamp();
        });
    String start = "{\"file\":\"" + folder.resolve("orders.csv") + "\",\"line\":";
    try (BufferedReader in = Files.newBufferedReader(receipts)) {
      for (int n = 0; n < orders; n++) {
        Assertions.assertEquals(
            start
                + (n + 2)
                + ",\"key\":\""
                + n
                + "\",\"topic\":\""
                + topic
                + "\",\"partition\":"
                + places[n] % 3
                + ",\"offset\":"
                + places[n] / 3
                + ",\"timestamp\":"
                + times[n]
                + ",\"load\":\""
                + id
                + "\"}",
            in.readLine());
      }
      assertThat(in.readLine()).isNull();
    }
  }

  @Test
  void anOrderThatWasNotCommittedHasNoReceiptAndRerunsAppend() throws IOException {
    Path receipts = Files.writeString(folder.resolve("receipts.jsonl"), "{\"cut");
    List<Object> flags = List.of(load(csv(4, i -> i + ",1")), "--receipts", receipts);
    Invoked.pausedBeforeCommit(flags).stop().resume().end().exits(130);
    Invoked.run(flags).exits(0);
    Invoked.run(flags).exits(0);
    List<String> lines = Files.readAllLines(receipts);
    assertThat(lines.subList(1, lines.size()))
        .map(line -> Ended.parse(line).get("key").asText())
        .containsExactly("0", "1", "2", "3");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskForReceiptsStopsALoadButUndoesNoCommit() throws IOException {
    List<Object> flags =
        List.of(load(csv(4, i -> i + ",1")), "--receipts", "/dev/full", "--commit-every", 2);
    for (int exit : List.of(3, 0)) {
      JsonNode result =
          Invoked.run(flags).exits(exit).says("Cannot write --receipts", "are missing").json();
      assertThat(result.get("committed").asInt()).isEqualTo(2);
      assertThat(result.get("receiptsComplete").asBoolean(true)).isFalse();
    }
    assertThat(KAFKA.committed(topic)).hasSize(4);
  }

  @Test
  void statusGivesALoadsTimeAndOffsetsAlsoAfterAKill() throws IOException {
    List<Object> flags = load(csv(3000, i -> i + ",1"));
    Launched first = Launched.jar(flags, "--commit-every", 7);
    Await.until("progress", () -> KAFKA.written(topic) > 50);
    first.kill().exits(137);
    Instant before = Instant.now().minusMillis(1);
    Invoked.run(flags, "--commit-every", 1000).exits(0);
    JsonNode load =
        Invoked.run("status", "-b", KAFKA.bootstrap(), "--load-id", id, "-o", "json")
            .exits(0)
            .json()
            .get("load");
    assertThat(Instant.parse(load.get("time").asText())).isBetween(before, Instant.now());
    var records = KAFKA.records(topic);
    assertThat(load.get("partitions"))
        .hasSize(3)
        .allSatisfy(
            offsets -> {
              var stats =
                  records.stream()
                      .filter(record -> record.partition() == offsets.get("partition").asInt())
                      .mapToLong(ConsumerRecord::offset)
                      .summaryStatistics();
              assertThat(
                      List.of(
                          offsets.get("firstOffset").asLong(-1),
                          offsets.get("lastOffset").asLong()))
                  .containsExactly(stats.getMin(), stats.getMax());
            });
    assertThat(Invoked.run("status", "-b", KAFKA.bootstrap(), "--load-id", id).out())
        .contains("Last commit: ", topic + "-2, its orders lie between offsets ");
  }

  @Test
  void aRateIsNeverExceededAndHoldIsSaidOnce() throws IOException {
    Ended run =
        Invoked.run(
                load(csv(300, i -> i + ",1")), "--rate", 200, "--commit-every", 50, "--hold", "1ms")
            .exits(0);
    assertThat(run.took()).isGreaterThanOrEqualTo(Duration.ofMillis(5 * 250));
    assertThat(run.err()).containsOnlyOnce("Holding").doesNotContain("/s");
  }

  @Test
  void aPacedLoadWaitsWithNoTransactionOpenWhereAPlanAndASignalFindIt() throws IOException {
    Path file = csv(2040, i -> i + ",1");
    Invoked.run(load(csv(1999, i -> i + ",1"))).exits(0);
    Invoked paced = Invoked.start(load(csv(2040, i -> i + ",1")), "--rate", 1, "--commit-every", 1);
    Await.until("a paced commit", () -> KAFKA.committed(topic).size() >= 2000);
    JsonNode plan = Invoked.run(load(file), "--plan").exits(0).json();
    assertThat(plan.get("outcome").asText()).isEqualTo("planned");
    assertThat(plan.get("skipped").asInt())
        .isBetween(1999, 2039)
        .isEqualTo(2040 - plan.get("pending").asInt());
    int seen = KAFKA.committed(topic).size();
    Await.until("the load to go on", () -> KAFKA.committed(topic).size() > seen);
    Await.until(
        "a wait with nothing open",
        () -> Invoked.run("status", KAFKA.flags(topic)).out().contains("No open transactions"));
    assertThat(
            paced.stop().end().exits(3).says("Stopped by a signal").json().get("committed").asInt())
        .isEqualTo(KAFKA.committed(topic).size() - 1999);
  }

  @Test
  void aPlanSaysWhatARunWouldDoBesideItsOpenTransaction() throws IOException {
    Invoked.run(load(csv(2000, i -> i + ",1"))).exits(0);
    Path file = csv(2040, i -> i + ",1");
    Invoked running = Invoked.pausedBeforeCommit(load(file));
    assertThat(
            Invoked.run(KAFKA.flags(topic), file, "--key-field", "id", "--load-id", id, "--plan")
                .exits(0)
                .says("Cluster: " + KAFKA.bootstrap())
                .out())
        .isEqualTo("A run would skip 2,000 and send 40\n");
    assertThat(running.resume().end().exits(0).json().at("/cluster/id").asText())
        .isEqualTo(Await.result(KAFKA.admin().describeCluster().clusterId()));
    Invoked.run(load(csv(2040, i -> i + ",2")), "--plan")
        .exits(2)
        .says("does not start with the same");
  }

  @Test
  void aPlanCreatesNothingAndGivesTheRunsRefusals() throws IOException {
    String missing = Kafka.unique("missing");
    String loads = Kafka.unique("loads");
    List<Object> plan = List.of(KAFKA.flags(missing), "--order", "a=1", "--plan");
    Invoked.run(plan).exits(2).says("--create-topic");
    Invoked.run(plan, "--create-topic", "--transaction-timeout", "20m")
        .exits(2)
        .says("transaction.max.timeout.ms");
    List<Object> schema =
        List.of(
            "--create-topic",
            REGISTRY.flags(),
            "--register-schema",
            "--schema",
            Files.writeString(folder.resolve("n.avsc"), "\"int\""));
    Invoked.run(
            plan, schema, "--load-id", id, "--load-topic", loads, "--receipts", folder.resolve("r"))
        .exits(0)
        .says("Would create topic " + missing, "Would create topic " + loads, "Would register");
    assertThat(
            List.of(
                KAFKA.exists(missing),
                KAFKA.exists(loads),
                REGISTRY.versions(missing + "-value") > 0,
                Files.exists(folder.resolve("r"))))
        .containsOnly(false);
    REGISTRY.register(missing + "-value", "AVRO", "\"string\"");
    REGISTRY.call("PUT", "/config/" + missing + "-value", Map.of("compatibility", "BACKWARD"));
    Invoked.run(plan, schema).exits(2).says("incompatible");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theProcessesOwnStreamsAreNoSideFiles() throws IOException {
    Path log = Files.writeString(folder.resolve("job.log"), "earlier\n");
    for (String side :
        List.of("--rejects /dev/stderr", "--receipts /dev/stdout", "--rejects \"$log\"")) {
      Launched.shell(
              "log=$1; shift; op \"$@\" " + side + " >> \"$log\" 2>&1",
              log,
              KAFKA.flags(topic),
              "--order",
              "a=1")
          .end()
          .exits(2);
    }
    assertThat(Files.readString(log)).startsWith("earlier\n").contains("stdout or stderr");
    assertThat(KAFKA.written(topic)).isZero();
    Launched.shell("op \"$@\" --rejects /dev/null >/dev/null", KAFKA.flags(topic), "--order", "a=1")
        .end()
        .exits(0);
  }

  @Test
  void twoLoadsThatShareAReceiptsFileWriteWholeLines() throws IOException {
    Path file = csv(60_000, i -> i + ",1");
    Path receipts = folder.resolve("receipts.jsonl");
    List<Object> flags =
        List.of(
            KAFKA.flags(topic),
            file,
            "--no-key",
            "--receipts",
            receipts,
            "--commit-every",
            500,
            "--load-id");
    List<Launched> loads = List.of(Launched.jar(flags, id + "a"), Launched.jar(flags, id + "b"));
    loads.forEach(load -> load.end().commits());
    assertThat(Files.readAllLines(receipts))
        .hasSize(120_000)
        .allMatch(line -> line.lastIndexOf('{') == 0 && line.indexOf('}') == line.length() - 1);
  }

  @ParameterizedTest
  @CsvSource({"150, 450", ", 450"})
  void noSecondHoldsMoreOrdersThanTheRate(Integer commitEvery, int orders) throws IOException {
    Invoked.run(
            load(csv(orders, i -> i + ",1")),
            "--rate",
            200,
            commitEvery == null ? List.of() : List.of("--commit-every", commitEvery))
        .exits(0);
    long[] times =
        KAFKA.records(topic).stream().mapToLong(ConsumerRecord::timestamp).sorted().toArray();
    assertThat(times).hasSize(orders);
    assertThat(
            IntStream.range(200, orders)
                .mapToLong(i -> times[i] - times[i - 200])
                .min()
                .orElseThrow())
        .isGreaterThanOrEqualTo(1000);
  }

  @Test
  void theLargestRequestSizeSurvivesACommit() throws IOException {
    Launched.withJvm(
            List.of("-Xmx128m"),
            load(csv(4, i -> i + ",1")),
            "--commit-every",
            1,
            "-X",
            "max.request.size=" + Integer.MAX_VALUE)
        .end()
        .exits(0);
    assertThat(KAFKA.committed(topic)).hasSize(4);
  }
}
