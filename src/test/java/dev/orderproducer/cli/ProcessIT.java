package dev.orderproducer.cli;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real process shows: signals, pipes and the locale. */
class ProcessIT {
  @TempDir Path folder;

  private final String topic = KAFKA.topic();

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "snappy", "lz4", "zstd"})
  void everyCodecWorksWithoutAWarning(String codec) throws IOException {
    String order = "k=" + "v".repeat(5000);
    assertThat(
            Launched.jar(
                    KAFKA.flags(topic), "--order", order, "-X", "compression.type=" + codec, "-q")
                .end()
                .commits()
                .err())
        .isEmpty();
    assertThat(KAFKA.committed(topic)).containsExactly(order);
    assertThat(KAFKA.storedBytes(topic)).isBetween(1L, 1000L);
    Ended read = Launched.jar("consume", KAFKA.flags(topic), "-q").end().exits(0);
    assertThat(read.err()).isEmpty();
    assertThat(read.lines()).containsExactly(order.replace('=', '\t'));
  }

  @ParameterizedTest
  @ValueSource(strings = {"zstd", "snappy"})
  void aTemporaryFolderThatCannotHoldACodecsLibraryIsNamed(String codec) throws IOException {
    String topic = KAFKA.topic();
    List<String> compress = List.of("-X", "compression.type=" + codec);
    List<Object> send = List.of(KAFKA.flags(topic), "--order", "a=1");
    Invoked.run(send, compress).commits();

    // The second run only looks at the topic's records, which are compressed.
    List<List<Object>> runs =
        List.of(
            List.of(KAFKA.flags(KAFKA.topic()), "--order", "a=1", compress),
            send,
            List.of("consume", KAFKA.flags(topic)));
    for (List<Object> args : runs) {
      Ended run = Launched.withJvm(List.of("-Djava.io.tmpdir=/dev/null/tmp"), args).end();
      run.exits(1).says("its " + codec + " library", "/dev/null/tmp", "Set java.io.tmpdir");
      assertThat(run.err()).doesNotContain("--schema none");
    }
    assertThat(KAFKA.committed(topic)).containsExactly("a=1");
  }

  @Test
  void theVersionIsTheBuilds() throws IOException {
    assertThat(Launched.jar("--version").end().exits(0).out())
        .matches("order-producer \\d+\\.\\d+\\.\\d+\\S*\n");
  }

  @Test
  void sigtermDuringAHoldAborts() throws IOException {
    Ended run =
        Launched.jar(KAFKA.flags(topic), "--sample", "--hold", "5m", "-o", "json")
            .awaitText("Holding")
            .signal("TERM")
            .end();
    assertThat(run.exits(143).outcome()).isEqualTo("failed");
    assertThat(run.json().at("/transactions/aborted").asInt()).isEqualTo(1);
    assertThat(KAFKA.committed(topic)).isEmpty();
  }

  @Test
  void aSignalWhileReadingStdinSendsNothingAndLeavesNoSpool() throws IOException {
    Launched run = Launched.withJvm(List.of("-Djava.io.tmpdir=" + folder), KAFKA.flags(topic), "-");
    // More than a pipe holds, so the write returns only once the run is reading.
    run.stdin().write("order\n".repeat(200_000).getBytes(UTF_8));
    run.stdin().flush();
    assertThat(folder).isEmptyDirectory();
    run.signal("TERM").end().exits(143).says("Nothing was sent");
    assertThat(KAFKA.written(topic)).isZero();
  }

  @Test
  void aClosedStdoutAfterTheCommitStillExitsZero() throws IOException {
    Launched.shell("op \"$@\" | true; exit ${PIPESTATUS[0]}", KAFKA.flags(topic), "--sample")
        .end()
        .exits(0)
        .says("Could not print");
    assertThat(KAFKA.committed(topic)).hasSize(2);
  }

  @Test
  void aPipeAsAFileArrivesAndOutputIsUtf8InAnyLocale() throws IOException {
    Launched.shell(
            "LC_ALL=C op \"$@\" --key-separator : <(printf 'cl\\303\\251:1\\n')",
            KAFKA.flags(topic))
        .end()
        .commits()
        .says("clé -> ");
    assertThat(KAFKA.committed(topic)).containsExactly("clé=1");
  }

  @Test
  void withoutABrokerTheRunEndsByItsTimeoutAndNamesTheAddress() throws IOException {
    String nobody = Ports.address(Ports.free());
    Ended run =
        Launched.jar("-b", nobody, "--timeout", "3s")
            .end()
            .exits(1)
            .says("Waiting for Kafka at " + nobody, "Nothing answers at " + nobody);
    assertThat(run.says("Waited 3s").took()).isGreaterThanOrEqualTo(Duration.ofSeconds(3));
  }
}
