package dev.orderproducer.plan;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.CsvFeed;
import dev.orderproducer.testing.Invoked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On a compacted topic a key's last order wins, so a feed must not send an older one later. */
class CompactedFeedIT {
  private static final List<String> BY_FILE = List.of("--once-per", "file");

  @TempDir Path folder;
  private CsvFeed feed;

  @BeforeEach
  void newFeed() {
    feed = new CsvFeed(folder, false, Map.of("cleanup.policy", "compact"));
  }

  @Test
  void aRefusedFileHoldsBackThoseAfterIt() throws IOException {
    feed.write("day1", "a b!");
    feed.write("day2", "a*");

    assertThat(
            feed.runWithoutRejects("day1 day2", BY_FILE)
                .exits(2)
                .says("day2: held back")
                .ofEachFile("outcome"))
        .containsExactly("refused", "pending");
    feed.write("day1", "a b");
    feed.runWithoutRejects("day1 day2", BY_FILE).exits(0);
    assertThat(feed.orders()).containsExactly("a=1", "b=1", "a=2");
  }

  @ParameterizedTest
  @CsvSource({"a! b, a b", "b a!, b a"})
  void aMendNeverLandsAfterANewerOrder(String withReject, String mended) throws IOException {
    feed.write("day1", withReject);
    feed.write("day2", "a*");
    feed.run("day1 day2").exits(0);
    feed.write("day1", mended);

    assertThat(feed.run("day1 day2").exits(2).says("has been sent").err())
        .doesNotContain("--once-per order");
    feed.runWithoutRejects("day1 day2", BY_FILE).exits(2).says("a later order with the key 'a'");
    feed.run("day1 day2", "--once-per", "key").exits(0);
    assertThat(feed.orders()).containsExactly("b=1", "a=2");
  }

  @Test
  void aNewRowUnderAnOldRejectIsNoMend() throws IOException {
    feed.write("day1", "a x! b");
    feed.write("day2", "c");
    feed.run("day1 day2").exits(0);
    feed.write("day1", "a b d");
    feed.runWithoutRejects("day1 day2", BY_FILE).exits(0);
    assertThat(feed.orders()).containsExactly("a=1", "b=1", "c=1", "d=1");
  }

  @Test
  void oncePerOrderIsRefusedAndSoAreRejectsOncePerFile() throws IOException {
    feed.write("day1", "a");

    feed.run("day1", "--once-per", "order").exits(2).says("compacted", "may rightly return");
    feed.run("day1", BY_FILE).exits(2).says("compacted", "--rejects");
    assertThat(KAFKA.written(feed.topic)).isZero();
  }

  @Test
  void aDumpInSeveralFilesMayNotEndOnAKeysOldValue() throws IOException {
    String line = "{\"key\":\"k\",\"partition\":%d,\"offset\":0,\"timestamp\":%d,\"value\":%<d}\n";
    Files.writeString(folder.resolve("p0"), line.formatted(0, 2000));
    Files.writeString(folder.resolve("p1"), line.formatted(1, 1000));
    List<Object> run =
        List.of(
            KAFKA.flags(feed.topic),
            feed.paths("p0 p1"),
            "--format",
            "envelope",
            "--load-id",
            feed.id,
            "--per-file",
            BY_FILE);

    Invoked.run(run).exits(2).says("p1:1: ", "old value would land last");
    assertThat(KAFKA.written(feed.topic)).isZero();
  }

  @Test
  void aLoadOfOneInputComparesAMendsKeyAsItIsSent() throws IOException {
    REGISTRY.register(feed.topic + "-key", "AVRO", "\"int\"");
    List<String> registry = List.of("-X", "schema.registry.url=" + REGISTRY.url);
    Invoked.run(feed.load(feed.write("f", "07! 1 7"), registry)).exits(0);

    Invoked.run(feed.load(feed.write("f", "07 1 7"), registry))
        .exits(2)
        .says("a later order with the key");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "a b"})
  void anOldValueThatReturnsIsNotTakenForACopy(String third) throws IOException {
    feed.write("day1", "a");
    feed.write("copy", "a");
    feed.write("day2", "a*");
    feed.runWithoutRejects("day1 copy day2", BY_FILE).exits(0);
    feed.write("day3", third);

    feed.runWithoutRejects("day1 copy day2 day3", BY_FILE)
        .exits(2)
        .says(
            "day3: refused", "--once-per change and a new --load-id", "below those of the newest");
    feed.write("day2", "a* " + third);
    feed.runWithoutRejects("day1 copy day2", BY_FILE).exits(0);
    assertThat(feed.orders()).startsWith("a=1", "a=2", "a=1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRowOfAnEarlierFileIsNotSentAfterALaterFilesOrderWithItsKey(boolean fileHasGrown)
      throws IOException {
    feed.write("mon", "x");
    feed.write("tue", "b a*");
    feed.runWithoutRejects(fileHasGrown ? "mon tue" : "tue", BY_FILE).exits(0);

    feed.write("mon", "x a c");
    feed.runWithoutRejects("mon tue", BY_FILE)
        .exits(2)
        .says("mon:3: ", "tue:3", "Delete this row", "move it to the end");

    feed.write("mon", "x c");
    feed.runWithoutRejects("mon tue", BY_FILE).exits(0);
    assertThat(feed.orders()).containsExactlyInAnyOrder("x=1", "b=1", "a=2", "c=1");

    feed.write("tue", "b a* a");
    feed.runWithoutRejects("mon tue", BY_FILE).exits(0);
    assertThat(feed.orders()).endsWith("a=1");
  }

  @Test
  void aMendIsRefusedWhileANewerFileIsNotNamed() throws IOException {
    feed.write("day1", "a! x! b");
    feed.write("day2", "a*");
    feed.run("day1 day2").exits(0);

    feed.write("day1", "x b");
    feed.runWithoutRejects("day1", BY_FILE).exits(2).says("Name the newer files too", "day2");
    feed.runWithoutRejects("day1 day2", BY_FILE).exits(0);
    assertThat(feed.orders()).containsExactly("b=1", "a=2", "x=1");
  }

  @Test
  void aDumpMayNotEndOnTheOldValueOfAKeyInAFileThatIsLoaded() throws IOException {
    String line = "{\"key\":\"%s\",\"partition\":%d,\"offset\":0,\"timestamp\":%d,\"value\":%<d}\n";
    List<Object> run =
        List.of(
            KAFKA.flags(feed.topic),
            "--format",
            "envelope",
            "--load-id",
            feed.id,
            "--per-file",
            BY_FILE);
    Invoked.run(run, Files.writeString(folder.resolve("p0"), line.formatted("k", 0, 2000)))
        .commits();

    Files.writeString(
        folder.resolve("p1"), line.formatted("k", 1, 1000) + line.formatted("m", 1, 1000));
    assertThat(
            Invoked.run(run, feed.paths("p0 p1")).exits(2).says("p1:1: ", "delete this line").err())
        .doesNotContain("sort the dump", "with --preserve");

    Files.writeString(folder.resolve("p1"), line.formatted("m", 1, 1000));
    Invoked.run(run, feed.paths("p0 p1")).commits();
    assertThat(KAFKA.committed(feed.topic)).containsExactly("k=2000", "m=1000");
  }

  @Test
  void anOldValueThatReturnsIsNoticedAlthoughItsFirstFileIsArchived() throws IOException {
    feed.write("day1", "a");
    feed.write("day2", "a*");
    feed.runWithoutRejects("day1 day2", BY_FILE).exits(0);
    feed.write("day1.renamed", "a");
    feed.runWithoutRejects("day1.renamed day2", BY_FILE).exits(0);

    feed.write("day3", "a");
    feed.runWithoutRejects("day2 day3", BY_FILE).exits(2).says("day3: refused");
    feed.runWithoutRejects("day3", BY_FILE).exits(2).says("day3: refused");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a* c*", "a* c!", ""})
  void aLateFileWaitsUntilALaterOneIsAsItWasLoaded(String edited) throws IOException {
    feed.write("day3", "a* c");
    feed.runWithoutRejects("day3", BY_FILE).exits(0);
    feed.write("day2", "a");
    feed.write("day3", edited);
    feed.runWithoutRejects("day2 day3", BY_FILE).exits(2).says("Restore that file");
    assertThat(feed.orders()).containsExactly("a=2", "c=1");
  }

  @Test
  void aNewLogThatStartsLikeAnOldOneIsNotTakenForIt() throws IOException {
    for (String log : List.of("a", "a*")) {
      feed.write("log", log);
      feed.runWithoutRejects("log", BY_FILE, "--growing").exits(0);
    }
    feed.write("log", "a b");
    feed.runWithoutRejects("log", BY_FILE, "--growing").exits(2).says("old values");
  }

  @Test
  void aDumpMayNotEndOnAnEarlierOffsetOfItsPartition() throws IOException {
    String line = "{\"key\":\"k\",\"partition\":0,\"offset\":%d,\"timestamp\":%<d,\"value\":%<d}\n";
    Invoked.pipe(
            line.formatted(15) + line.formatted(3),
            KAFKA.flags(feed.topic),
            "-",
            "--format",
            "envelope")
        .exits(2)
        .says("stdin:2: ", "later offset 15");
  }
}
