package dev.orderproducer.plan;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.CsvFeed;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.SecondLane;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A feed in a small heap. */
@SecondLane
class LargeFeedIT {
  private static final int A_YEAR_OF_FILES = 87_600;

  @TempDir Path folder;

  private static Ended inHeap(String size, Object... args) throws IOException {
    return Launched.withJvm(
            List.of("-Xmx" + size, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"), args)
        .end();
  }

  @Test
  void aYearOfCheckpointsFits128Megabytes() throws IOException {
    CsvFeed feed = new CsvFeed(folder, false, Map.of());
    String loads = Kafka.unique("loads");
    feed.write("exports/2026-12-31T23-54-00-orders.csv", "a x! b");
    feed.run("exports/2026-12-31T23-54-00-orders.csv", "--load-topic", loads).exits(0);
    String checkpoint = Kafka.text(KAFKA.records(loads).get(1).value());
    Random random = new Random(1);
    Pattern digest = Pattern.compile("[0-9a-f]{32}");
    KAFKA.write(
        IntStream.rangeClosed(2, A_YEAR_OF_FILES)
            .mapToObj(
                number ->
                    new ProducerRecord<>(
                        loads,
                        (feed.id + "\0" + number).getBytes(UTF_8),
                        digest
                            .matcher(checkpoint)
                            .replaceAll(
                                old -> "%016x%016x".formatted(random.nextLong(), random.nextLong()))
                            .getBytes(UTF_8)))
            .toList());

    inHeap("128m", feed.load("--per-file", feed.write("new", "c"), "--load-topic", loads)).exits(0);
    assertThat(
            inHeap("128m", "loads", "-b", KAFKA.bootstrap(), "--load-topic", loads)
                .exits(0)
                .lines())
        .hasSize(A_YEAR_OF_FILES + 2);
    assertThat(feed.keys()).isEqualTo("a b c");
  }

  @Test
  void newOrdersWhoseKeysWouldNotFitAreRefusedAndCommittedOnesTakeNoHeap() throws IOException {
    String topic = KAFKA.topic();
    Path file =
        Files.write(
            folder.resolve("log"), IntStream.range(0, 600_000).mapToObj(i -> i + ":").toList());
    List<Object> run =
        List.of(
            KAFKA.flags(topic),
            file,
            "--key-separator",
            ":",
            "--load-id",
            topic,
            "--load-topic",
            Kafka.unique("loads"),
            "--per-file");

    inHeap("40m", run).exits(2).says("name fewer files, or raise the heap");
    Invoked.run(run, "--once-per", "file").commits();
    Files.writeString(file, "7:\n600000:\n", StandardOpenOption.APPEND);
    inHeap("40m", run, "--once-per", "key").commits();
    Files.writeString(file, "599999:\n8:\n600001:\n");
    inHeap("40m", run, "--once-per", "key").commits();
    assertThat(KAFKA.countInSequence(topic)).isEqualTo(600_002);
  }

  @Test
  void oneOrderOfMillionsOfRowsIsRefusedAsTooLarge() throws IOException {
    Path file =
        Files.writeString(folder.resolve("items.csv"), "id,n\n" + "1,2\n".repeat(6_000_000));

    inHeap("128m", file, "--key-field", "id", "--group-into", "items=n", "--dry-run")
        .exits(2)
        .says("items.csv:2: ", "16 MB");
  }

  @Test
  void aTableOfAMillionAndAHalfRowsFits128MegabytesAndALargerOneNamesItsHeap() throws IOException {
    String topic = KAFKA.topic(3, Map.of());
    Path table = folder.resolve("table.csv");
    List<Object> run =
        List.of(
            KAFKA.flags(topic),
            table,
            "--key-field",
            "id",
            "--load-id",
            topic,
            "--load-topic",
            Kafka.unique("loads"),
            "--per-file",
            "--once-per",
            "change",
            "-o",
            "json",
            "-q");
    writeTable(table, 1_500_000);
    assertThat(inHeap("128m", run).exits(0).json().get("added").asInt()).isEqualTo(1_500_000);
    assertThat(inHeap("128m", run).exits(0).json().get("skipped").asInt()).isEqualTo(1_500_000);

    writeTable(table, 1_700_000);
    inHeap("128m", run).exits(2).says("JAVA_OPTS=-Xmx192m");
    assertThat(inHeap("192m", run).exits(0).json().get("added").asInt()).isEqualTo(200_000);
  }

  private static void writeTable(Path file, int rows) throws IOException {
    Files.write(
        file,
        Stream.concat(Stream.of("id,status"), IntStream.range(0, rows).mapToObj(id -> id + ",open"))
            .toList());
  }
}
