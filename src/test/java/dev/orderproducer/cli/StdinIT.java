package dev.orderproducer.cli;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Launched;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is on stdin: when the sample gives way to it, and when it cannot be trusted. */
class StdinIT {
  private static final String JAR = "\"$JAVA\" -jar \"$JAR\" \"$@\"";

  @TempDir Path folder;
  private final List<String> cluster =
      List.of("-b", KAFKA.bootstrap(), "--transactional-id", Kafka.unique("id"));

  @Test
  void theSampleGoesToAnotherTopicOnlyWhenAskedFor() {
    String topic = KAFKA.topic();
    Invoked.run(KAFKA.flags(topic)).exits(2).says("No orders given", "--sample");
    assertThat(KAFKA.written(topic)).isZero();
    Invoked.pipe("mine\n", KAFKA.flags(topic), "--sample").commits();
    assertThat(KAFKA.committed(topic)).containsExactly("order1=apple", "order2=banana");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aPipelineWhoseWriterIsSlowGetsNoSample() throws IOException {
    // The writer lasts as long as the run, which alone holds the named pipe open for writing.
    Path alive = folder.resolve("alive");
    Launched.shell("mkfifo " + alive + "; cat " + alive + " | " + JAR + " 9>" + alive, cluster)
        .end()
        .exits(2)
        .says("add - ", "--sample", "Nothing was sent");
  }

  @ParameterizedTest
  @ValueSource(strings = {JAR + " </dev/null", "true | " + JAR, JAR, JAR + "; exit"})
  void theSampleRunsWhenNobodyIsWritingToStdin(String script) throws IOException {
    Launched.shell(script, cluster).end().commits();
  }

  @Test
  void inputThatArrivesBeforeTheCommitStopsTheSample() throws IOException {
    PipedOutputStream writer = new PipedOutputStream();
    Invoked run =
        Invoked.pausedBeforeCommit(new PipedInputStream(writer), List.of(cluster, "-o", "json"));
    writer.write('x');
    assertThat(
            run.resume()
                .end()
                .exits(2)
                .says("add - ", "committed nothing")
                .json()
                .at("/transactions/aborted")
                .asInt())
        .isEqualTo(1);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void typingAheadAtATerminalDoesNotStopTheSample() throws IOException {
    Launched run = Launched.atATerminal(cluster);
    run.stdin().write("ls\n".getBytes(UTF_8));
    run.stdin().flush();
    assertThat(run.end().exits(0).out()).contains("committed successfully");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aLineThatTheTerminalCutIsRefused() throws IOException {
    String topic = KAFKA.topic();
    Launched run = Launched.atATerminal(KAFKA.flags(topic), "-");
    run.stdin().write(("short\n" + "x".repeat(5000) + "\n\u0004").getBytes(UTF_8));
    run.stdin().flush();
    assertThat(run.end().exits(2).out()).contains("stdin:2: ", "a file or a pipe");
    assertThat(KAFKA.written(topic)).isZero();
  }

  /** Only Linux shows which file has taken the descriptor. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void aClosedStdinIsNoInput() throws IOException {
    Launched.shell(JAR + " <&-", cluster).end().commits();
    Launched.shell(JAR + " <&-", cluster, "-").end().exits(2).says("stdin: it is closed");
  }

  @Test
  void aFileOnStdinMayLackItsLastLineEndEvenInALoad() throws IOException {
    Path file = Files.writeString(folder.resolve("orders.txt"), "a\nb");
    Launched.shell(
            JAR + " <" + file, KAFKA.flags(KAFKA.topic()), "-", "--load-id", Kafka.unique("load"))
        .end()
        .commits();
  }

  @Test
  void aTemporaryFolderThatTakesNothingIsAFailureNotARefusal() throws IOException {
    Launched.shell(
            "echo a | \"$JAVA\" -Djava.io.tmpdir=/dev/null/none -jar \"$JAR\" \"$@\"", cluster, "-")
        .end()
        .exits(1)
        .says("java.io.tmpdir");
  }

  @Test
  void aReadErrorIsAFailureNotARefusalAndIsNotBlamedOnStdout() {
    InputStream broken =
        new InputStream() {
          @Override
          public int read() throws IOException {
            throw new IOException("Input/output error");
          }

          @Override
          public int read(byte[] into, int offset, int length) throws IOException {
            return read();
          }
        };
    assertThat(Invoked.pipe(broken, cluster, "-").end().exits(1).says("Input/output error").err())
        .doesNotContain("stdout");
  }
}
