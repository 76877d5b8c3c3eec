package dev.orderproducer.plan;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orderproducer.testing.CsvFeed;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The unfinished last row of a growing file waits, but not for ever. */
class GrowingFilesIT {
  @TempDir Path folder;
  private CsvFeed feed;

  @BeforeEach
  void newFeed() {
    feed = new CsvFeed(folder, false, Map.of());
  }

  private static Path aged(Path file, Duration age) throws IOException {
    return Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(age)));
  }

  @Test
  void aStrayQuoteRefusesTheFileAfterTheRowsAboveIt() throws IOException {
    String rest = IntStream.range(0, 999).mapToObj(i -> "k" + i + ",1\n").collect(joining());
    Files.writeString(folder.resolve("log"), "id,n\na,1\nb,\"2\n" + rest);

    Ended first = feed.run("log", "--growing").exits(3).says("log:3: ", "quote");
    assertThat(first.ofEachFile("outcome")).containsExactly("refused");
    assertThat(first.json().get("waitingBytes").asInt()).isEqualTo(5 + rest.length());
    feed.run("log", "--growing").exits(2).says("log:3: ");
    assertThat(feed.keys()).isEqualTo("a");

    Files.writeString(folder.resolve("log"), "id,n\na,1\nb,2\n" + rest);
    feed.run("log", "--growing").exits(0);
    assertThat(feed.keys().split(" ")).hasSize(1001).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLastRowThatNeverGetsItsLineEndIsNamedAfterAnHour(boolean perFile) throws IOException {
    Path file = Files.writeString(folder.resolve("log.1"), "id,n\na,1\nb,2");
    List<Object> run = feed.load(file, "--growing", perFile ? List.of("--per-file") : List.of());

    aged(file, Duration.ofMinutes(59));
    assertThat(Invoked.run(run).exits(0).json().get("waitingBytes").asInt()).isEqualTo(3);
    aged(file, Duration.ofMinutes(61));
    Invoked.run(run).exits(2).says("log.1:3: ", "add a line end");

    Files.writeString(file, "\n", StandardOpenOption.APPEND);
    Invoked.run(run).exits(0);
    assertThat(feed.orders()).containsExactly("a=1", "b=2");
  }

  @Test
  void aCutRowStillWaitsOnceItsFileIsPacked() throws IOException {
    try (OutputStream packed =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("log.1.gz")))) {
      packed.write("id,n\na,1\nb,19".getBytes(UTF_8));
    }

    assertThat(feed.run("log.1.gz", "--growing").exits(0).ofEachFile("waitingBytes"))
        .containsExactly("4");
    assertThat(feed.orders()).containsExactly("a=1");
  }

  @Test
  void logsWithABannerAreToldToSkipItUnderANewId() throws IOException {
    Path live = Files.writeString(folder.resolve("app.log"), "#Version: 1\na\n");
    List<Object> run =
        List.of(KAFKA.flags(feed.topic), "--format", "lines", "--per-file", "--growing");
    Invoked.run(run, live, "--load-id", feed.id).commits();
    Path rotated =
        aged(
            Files.writeString(folder.resolve("app.log.1"), "#Version: 1\na\nb\n"),
            Duration.ofMinutes(1));
    Files.writeString(live, "#Version: 1\nc\n");

    String refusal = Invoked.run(run, live, rotated, "--load-id", feed.id).exits(3).err();
    assertThat(refusal)
        .contains("out of the pattern", "a new --load-id", "--skip-lines")
        .doesNotContain("remove it");

    Invoked.run(run, live, "--load-id", feed.id + "x", "--skip-lines", 1).commits();
    Files.move(live, rotated, StandardCopyOption.REPLACE_EXISTING);
    Files.writeString(live, "#Version: 1\nd\n");
    Invoked.run(run, live, rotated, "--load-id", feed.id + "x", "--skip-lines", 1).commits();
    assertThat(KAFKA.committed(feed.topic))
        .containsExactly("null=#Version: 1", "null=a", "null=b", "null=c", "null=d");
  }

  @Test
  void aGrowingCsvIsReadTwiceAtFirstOnceWhenNothingIsNewAndThreeTimesOtherwise()
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("log"),
            IntStream.range(0, 4000)
                .mapToObj(i -> i + "," + "x".repeat(10_000) + "\n")
                .collect(joining("", "id,n\n", "")));
    List<Instant> starts = new ArrayList<>();
    Path dump = folder.resolve("reads.jfr");
    try (Recording reads = new Recording()) {
      reads.enable("jdk.FileRead").withoutThreshold().withoutStackTrace();
      reads.start();
      for (String added : List.of("", "a,\"one\n", "two\"\n")) {
        Files.writeString(file, added, StandardOpenOption.APPEND);
        starts.add(Instant.now());
        feed.run("log", "--growing").exits(0);
      }
      reads.dump(dump);
    }

    double[] timesRead = new double[starts.size()];
    for (RecordedEvent read : RecordingFile.readAllEvents(dump)) {
      if (file.toString().equals(read.getString("path"))) {
        int run = (int) starts.stream().filter(read.getStartTime()::isAfter).count() - 1;
        timesRead[run] += (double) read.getLong("bytesRead") / Files.size(file);
      }
    }
    assertThat(timesRead).containsExactly(new double[] {2, 1, 3}, within(0.2));
  }
}
