package dev.orderproducer.plan;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Launched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An export of the last seven days, which is overwritten in place every night. */
class RollingExportIT {
  private static final int NIGHTS = 30;
  private static final int ORDERS_A_DAY = 3;

  @TempDir Path folder;
  private final String topic = KAFKA.topic(3, Map.of());

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachOrderArrivesOnceDespiteMissedNightsKillsAndTwoRunsAtOnce(boolean avro)
      throws IOException {
    if (avro) {
      REGISTRY.register(
          topic + "-value",
          "AVRO",
          "{\"type\":\"record\",\"name\":\"Night\",\"fields\":[{\"name\":\"id\",\"type\":\"int\"},{\"name\":\"exported_at\",\"type\":\"string\"}]}");
    }
    Path file = folder.resolve("last-7-days.csv");
    List<Object> run =
        List.of(
            KAFKA.flags(topic),
            avro ? REGISTRY.flags() : List.of(),
            file,
            "--key-field",
            "id",
            "--load-id",
            topic,
            "--per-file",
            "--once-per",
            "key",
            "--commit-every",
            2);

    for (int night = 1; night <= NIGHTS; night++) {
      export(file, night);
      if (night % 13 == 0) {
        killAfterFirstCommit(run);
      } else if (night % 10 == 4) {
        Stream.of(Invoked.start(run), Invoked.start(run)).toList().forEach(Invoked::end);
      } else if (night < 6 || night > 9) {
        Invoked.run(run).exits(0);
      }
    }

    assertThat(KAFKA.records(topic))
        .map(record -> Integer.valueOf(Kafka.text(record.key())))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, NIGHTS * ORDERS_A_DAY).boxed().toList());
  }

  private static void export(Path file, int night) throws IOException {
    Files.writeString(
        file,
        IntStream.range(Math.max(0, night - 7) * ORDERS_A_DAY, night * ORDERS_A_DAY)
            .mapToObj(id -> id + ",night " + night + "\n")
            .collect(joining("", "id,exported_at\n", "")));
  }

  /** More than three new offsets show that the first two orders have got their commit marker. */
  private void killAfterFirstCommit(List<Object> run) throws IOException {
    long before = KAFKA.written(topic);
    Launched killed = Launched.jar(run, "--hold", "500ms");
    Await.until("the first commit", () -> KAFKA.written(topic) - before > 3);
    killed.kill();
  }
}
