package dev.orderproducer.plan;

import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.CsvFeed;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A folder of exports, and files that grow. */
class FeedIT {
  private static final List<String> BY_FILE = List.of("--once-per", "file");

  @TempDir Path folder;

  private static List<String> outcomes(Ended run) {
    return run.ofEachFile("outcome");
  }

  private static Ended command(Object... args) {
    return Invoked.run("-b", KAFKA.bootstrap(), args);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void withoutKeysAFileIsKnownByItsOrdersAndARefusedOneStopsNoOther(boolean avro)
      throws IOException {
    CsvFeed feed = new CsvFeed(folder, avro, Map.of());
    feed.write("a", "a1 a2");
    feed.write("again", "a1 a2");
    feed.write("longer", "a1 a2 a3");
    feed.write("b", "b0! b1 b2");
    feed.write("empty", "");
    assertThat(
            feed.run("a again longer b empty", BY_FILE, "--plan")
                .exits(0)
                .json()
                .get("pending")
                .asInt())
        .isEqualTo(5);
    assertThat(
            outcomes(
                feed.run("a again longer b empty", BY_FILE)
                    .exits(0)
                    .says("a: committed 2 orders", "empty: has no orders")))
        .containsExactly("committed", "already-loaded", "committed", "committed", "empty");

    feed.write("again", "b0! b1 b2");
    feed.write("longer", "a1 a2* a3");
    feed.write("b", "c1");
    feed.write("d", "d1");
    Ended run =
        feed.run("a again longer b missing d", BY_FILE)
            .exits(3)
            .says(
                "the first row of " + folder.resolve("longer"),
                "restore the original",
                "the same path as " + folder.resolve("b"),
                "rename it",
                "Refused 3 of 6 files");
    assertThat(outcomes(run))
        .containsExactly(
            "already-loaded", "already-loaded", "refused", "refused", "refused", "committed");
    assertThat(Files.readAllLines(folder.resolve("rejects")))
        .singleElement()
        .asString()
        .contains("again");
    feed.run("longer d", BY_FILE).exits(2);
    assertThat(feed.keys()).isEqualTo("a1 a2 a3 b1 b2 d1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatALoadForEachFileHasSentIsSkipped(boolean avro) throws IOException {
    CsvFeed feed = new CsvFeed(folder, avro, Map.of());
    for (String name : List.of("a", "b", "c")) {
      Invoked.run(
              feed.load(feed.write(name, name + "1 " + name + "2")).stream()
                  .map(arg -> arg.equals(feed.id) ? feed.id + "-" + name : arg)
                  .toList())
          .exits(0);
    }
    feed.write("renamed", "a1 a2");
    feed.write("b", "b1 b2 b3");
    feed.write("c", "c1* c2");
    assertThat(outcomes(feed.run("a renamed b c").exits(3)))
        .containsExactly("already-loaded", "already-loaded", "committed", "refused");
    feed.run("a b").exits(0);
    assertThat(feed.keys()).isEqualTo("a1 a2 b1 b2 c1 c2 b3");
  }

  @Test
  void aRunThatDiffersFromItsLoadIsRefusedAsAWholeUntilThatIsForgotten() throws IOException {
    CsvFeed feed = new CsvFeed(folder, false, Map.of());
    Path file = feed.write("a", "a1 a2! a3");
    feed.run("a").exits(0);
    feed.write("b", "b1");
    feed.run("a b", "--trim").exits(2).says("its files were read with", "--trim");
    Invoked.run(feed.load(file)).exits(2).says("with --per-file");
    assertThat(command("loads").exits(0).lines())
        .anyMatch(line -> line.matches(feed.id + " +a +2 +1 +" + feed.topic + " +20\\S+Z"));
    assertThat(command("status", "--load-id", feed.id).out()).contains("has committed 2 orders");

    KAFKA.delete(feed.topic);
    KAFKA.create(feed.topic, 1, Map.of());
    feed.run("a b")
        .exits(2)
        .says("re-created", "order-producer forget -b " + KAFKA.bootstrap() + " " + feed.id);
    command("forget", feed.id, "-X", "order-producer.protected=true").exits(2).says("--yes");
    assertThat(command("forget", feed.id).exits(0).out()).contains("will send everything again");
    command("forget", feed.id).exits(2).says("no load " + feed.id);
    assertThat(command("loads", "-o", "json").json().get("loads").findValuesAsText("id"))
        .doesNotContain(feed.id);
    feed.run("a b").exits(0);
    assertThat(feed.keys()).isEqualTo("a1 a3 b1");
  }

  @Test
  void forgettingFencesALiveRun() throws IOException {
    CsvFeed feed = new CsvFeed(folder, false, Map.of());
    Invoked.run(feed.load(feed.write("a", "a1"))).exits(0);
    Invoked live = Invoked.pausedBeforeCommit(feed.load(feed.write("a", "a1 a2")));
    command("forget", feed.id).exits(0);
    live.resume().end().exits(1).says("took over");
    assertThat(feed.keys()).isEqualTo("a1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aGrowingFileIsSentRowByWholeRow(boolean avro) throws IOException {
    CsvFeed feed = new CsvFeed(folder, avro, Map.of());
    Path file = folder.resolve("log");
    Files.writeString(file, "id,n\na,1\nb,12");
    feed.run("log", "--growing").exits(0).says("4 bytes");
    Files.writeString(file, "50\n\"c\n", StandardOpenOption.APPEND);
    feed.run("log", "--growing").exits(0).says("3 bytes");
    assertThat(feed.run("log", "--growing").exits(0).outcome()).isEqualTo("already-loaded");
    Files.writeString(file, "c\",1\n", StandardOpenOption.APPEND);
    Files.setLastModifiedTime(Files.move(file, folder.resolve("log.1")), FileTime.fromMillis(0));
    feed.write("log", "d");
    feed.run("log log.1", "--growing").exits(0);
    assertThat(feed.keys()).isEqualTo("a b c\nc d");
    assertThat(HexFormat.of().formatHex(KAFKA.records(feed.topic).get(1).value()))
        .endsWith(avro ? "c413" : "31323530227d");
  }

  @Test
  void aLoadRefusesAFileWhoseLastLineIsStillBeingWritten() throws IOException {
    CsvFeed feed = new CsvFeed(folder, false, Map.of());
    Path file = Files.writeString(folder.resolve("f"), "id,n\nb,12");
    Invoked run = Invoked.start(feed.load(file)).awaitText("no last line end");
    Files.writeString(file, "50", StandardOpenOption.APPEND);
    run.end().exits(2).says("still being written", "--growing");
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    Invoked.run(feed.load(file)).exits(0);
    assertThat(KAFKA.committed(feed.topic)).containsExactly("b={\"id\":\"b\",\"n\":\"1250\"}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFileIsKnownUnderAnotherNameAlthoughItsFirstRowWasMended(boolean avro) throws IOException {
    CsvFeed feed = new CsvFeed(folder, avro, Map.of());
    feed.write("log", "a! b c");
    feed.run("log").exits(0);
    feed.write("log.1", "a b c");
    feed.run("log.1 log").exits(0);
    assertThat(feed.keys()).isEqualTo("b c a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"file", "key"})
  void aFileThatALoadOfItsOwnHasSentMayRotate(String oncePer) throws IOException {
    CsvFeed feed = new CsvFeed(folder, false, Map.of());
    Invoked.run(
            feed.load(feed.write("log", "a b")).stream()
                .map(arg -> arg.equals(feed.id) ? feed.id + "-log" : arg)
                .toList())
        .exits(0);
    Files.setLastModifiedTime(feed.write("log.1", "a b"), FileTime.fromMillis(0));
    feed.write("log", "c");
    feed.write("old", "a");
    assertThat(outcomes(feed.run("log.1 log old", "--growing", "--once-per", oncePer)))
        .containsExactly(
            "already-loaded", "committed", oncePer.equals("file") ? "refused" : "already-loaded");
    feed.write("log", "c d");
    feed.run("log", "--growing", "--once-per", oncePer).exits(0);
    assertThat(feed.keys()).isEqualTo("a b c d");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delete", "compact"})
  void aStrayEntryInThePatternRefusesOnlyItself(String cleanupPolicy) throws IOException {
    CsvFeed feed = new CsvFeed(folder, false, Map.of("cleanup.policy", cleanupPolicy));
    feed.write("archive/old.csv", "x");
    for (String name : List.of("book.xlsx", "day.csv.part", "README")) {
      feed.write(name, "x");
    }
    Ended run =
        Invoked.run(
            KAFKA.flags(feed.topic),
            feed.paths("archive book.xlsx day.csv.part README"),
            folder + "/caf\uFFFD.csv",
            feed.write("day.csv", "a"),
            "--key-field",
            "id",
            "--set",
            "shop=north",
            "--load-id",
            feed.id,
            "--per-file",
            BY_FILE,
            "-o",
            "json");
    run.exits(3).says("directory", "workbook", "the extension", "read as lines", "rename it");
    assertThat(outcomes(run))
        .containsExactly("refused", "refused", "refused", "refused", "refused", "committed");
    assertThat(feed.keys()).isEqualTo("a");
  }

  @Test
  void anUnfinishedUploadAndANoteAreNotLoadedWhateverTheFlags() throws IOException {
    CsvFeed feed = new CsvFeed(folder, false, Map.of());
    feed.write("day.csv.part", "x");
    feed.write("day.csv", "a");
    feed.run("day.csv day.csv.part").exits(3).says("still being written");
    Invoked.run(
            KAFKA.flags(feed.topic),
            feed.write("b.csv", "b"),
            feed.write("README", "y"),
            "--no-key",
            "--load-id",
            feed.id + "x",
            "--per-file")
        .exits(3)
        .says("read as lines");
    assertThat(feed.keys()).isEqualTo("a null");
  }
}
