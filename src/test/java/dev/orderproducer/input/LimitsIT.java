package dev.orderproducer.input;

import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.SecondLane;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Huge input in a small heap. */
@SecondLane
class LimitsIT {
  private static final int ORDERS = 400_000;

  @TempDir Path folder;

  private Path file(String name, String start, int parts, IntFunction<String> part, String end)
      throws IOException {
    Path file = folder.resolve(name);
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(start);
      for (int i = 0; i < parts; i++) {
        out.write(part.apply(i));
      }
      out.write(end);
    }
    return file;
  }

  private static Ended check(Object... args) throws IOException {
    return Launched.withJvm(List.of("-Xmx256m"), "--dry-run", args).end();
  }

  @Test
  void aLineCellOrStringOf200MegabytesIsRefused() throws IOException {
    String megabyte = "x".repeat(1 << 20);
    Path json = file("a.json", "{\"value\":\"", 200, i -> megabyte, "\"}");
    check(json, "--format", "lines").exits(2).says("a.json:1: ", "16 MB");
    check(json, "--key-field", "value").exits(2).says("a.json:1: ", "16 MB");
    check(json, "--format", "envelope").exits(2).says("a.json:1: ", "16 MB");
    check(file("a.csv", "id,n\n1,\"", 200, i -> megabyte, "\"\n"), "--key-field", "id")
        .exits(2)
        .says("a.csv:2: ", "16 MB");
  }

  @Test
  void jsonNested100000DeepIsRefused() throws IOException {
    check(file("a.json", "", 100_000, i -> "{\"a\":", "1" + "}".repeat(100_000)), "--no-key")
        .exits(2)
        .says("a.json:1: ", "1,000");
  }

  @Test
  void linesOf160MegabytesCommitInAHeapOf64() throws IOException {
    String padding = "x".repeat(400);
    commitsAll(
        file("a.txt", "", ORDERS, i -> i + ":" + padding + "\n", ""), "--key-separator", ":");
  }

  @Test
  void aJsonArrayOf160MegabytesCommitsInAHeapOf64() throws IOException {
    String padding = "x".repeat(390);
    commitsAll(
        file(
            "a.json",
            "[",
            ORDERS,
            i -> (i == 0 ? "" : ",") + "{\"id\":" + i + ",\"n\":\"" + padding + "\"}",
            "]"),
        "--key-field",
        "id");
  }

  private static void commitsAll(Object... args) throws IOException {
    String topic = KAFKA.topic();
    Ended run = Launched.withJvm(List.of("-Xmx64m"), KAFKA.flags(topic), args).end().commits();
    assertThat(run.err()).as("a long run's stderr in a pipe").doesNotContain("\r", "Sending");
    assertThat(KAFKA.countInSequence(topic)).isEqualTo(ORDERS);
  }

  @Test
  void wellCompressedOrdersAreReadInAHeapOf128() throws IOException {
    String topic = KAFKA.topic(12, Map.of());
    String padding = "x".repeat(20_000);
    Invoked.run(
            KAFKA.flags(topic),
            file("a.txt", "", 14_000, i -> i + ":" + padding + "\n", ""),
            "--key-separator",
            ":",
            "-X",
            "compression.type=zstd")
        .commits();
    Launched.shell(
            "\"$JAVA\" -Xmx128m -jar \"$JAR\" \"$@\" >/dev/null", "consume", KAFKA.flags(topic))
        .end()
        .exits(0)
        .says("Read 14000 orders");
  }

  @Test
  void compressingForAThousandPartitionsFitsAHeapOf128() throws IOException {
    String topic = KAFKA.topic(1000, Map.of());
    Path file = file("a.txt", "", 5000, i -> i + ":v\n", "");
    for (String codec : List.of("zstd", "lz4")) {
      Launched.withJvm(
              List.of("-Xmx128m"),
              KAFKA.flags(topic),
              file,
              "--key-separator",
              ":",
              "-X",
              "compression.type=" + codec,
              "-X",
              "linger.ms=1000")
          .end()
          .commits();
    }
    assertThat(KAFKA.committed(topic)).hasSize(10_000);
    KAFKA.delete(topic);
  }

  @Test
  @Tag(Shared.OWN_BROKER)
  void noBatchUnpacksToMoreThanOtherClientsRead() throws IOException {
    String topic = KAFKA.topic();
    String letters = "x".repeat(200_000);
    Invoked.run(
            KAFKA.flags(topic),
            file("a.txt", "", 3000, i -> letters + "\n", ""),
            "-X",
            "compression.type=zstd",
            "-X",
            "linger.ms=5000")
        .commits();
    List<Integer> counts = Shared.recordsInEachBatch(topic);
    assertThat(counts.stream().mapToInt(Integer::intValue).sum()).isGreaterThanOrEqualTo(3000);
    assertThat(counts).allMatch(count -> count * letters.length() < 20_000_000);
  }
}
