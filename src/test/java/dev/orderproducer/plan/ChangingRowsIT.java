package dev.orderproducer.plan;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.CsvFeed;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.FaultyProxy;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A feed under --once-per change sends what is new or different. */
class ChangingRowsIT {
  private static final List<String> BY_CHANGE = List.of("--once-per", "change");

  @TempDir Path folder;
  private CsvFeed feed;

  @BeforeEach
  void newFeed() {
    feed = new CsvFeed(folder, false, Map.of("cleanup.policy", "compact"));
  }

  private Ended night(String rows, Object... flags) throws IOException {
    feed.write("table", rows);
    return feed.run("table", BY_CHANGE, flags);
  }

  private static List<Integer> counts(Ended run) {
    return Stream.of("added", "updated", "committed", "skipped")
        .map(field -> run.json().get(field).asInt())
        .toList();
  }

  @Test
  void aValueThatReturnsIsSentAgainAndTheCountsAddUp() throws IOException {
    assertThat(counts(night("a b").exits(0))).containsExactly(2, 0, 2, 0);
    assertThat(counts(night("c b a*", "--plan").exits(0))).containsExactly(1, 1, 0, 1);
    assertThat(counts(night("c b a*").exits(0).says("New keys: 1. Changed rows: 1.")))
        .containsExactly(1, 1, 2, 1);
    assertThat(counts(night("a b").exits(0))).containsExactly(0, 1, 1, 1);

    assertThat(feed.orders()).containsExactly("a=1", "b=1", "c=1", "a=2", "a=1");
    assertThat(Invoked.run("loads", "-b", KAFKA.bootstrap()).lines())
        .anyMatch(line -> line.matches(feed.id + " +- +5 +0 .*"));
  }

  @Test
  void namesThatDifferOnlyInLetterCaseAreTwoColumns() throws IOException {
    for (String table : List.of("id,t,T\na,1,2\n", "id,T,t\na,2,1\n", "id,T,t\na,1,2\n")) {
      Files.writeString(feed.write("table", "a"), table);
      feed.run("table", BY_CHANGE).exits(0);
    }

    assertThat(KAFKA.committed(feed.topic))
        .containsExactly(
            "a={\"id\":\"a\",\"t\":\"1\",\"T\":\"2\"}", "a={\"id\":\"a\",\"T\":\"1\",\"t\":\"2\"}");
  }

  @Test
  void aRunWithNothingToSendWritesNothing() throws IOException {
    List<String> ownLoads = List.of("--load-topic", Kafka.unique("loads"));
    night("a b", ownLoads).exits(0);
    assertThat(night("b a a", ownLoads).exits(0).outcome()).isEqualTo("already-loaded");
    assertThat(KAFKA.uncommitted(ownLoads.get(1))).hasSize(1);
  }

  @Test
  @Tag(Shared.OWN_BROKER)
  void aPartialRunCountsOnlyWhatItHasCommitted() throws IOException {
    night("a b c").exits(0);
    feed.write("table", "d a* b* c*");
    try (FaultyProxy proxy = Shared.proxy()) {
      CompletableFuture<Invoked> run = new CompletableFuture<>();
      proxy.inSecondTransaction(() -> Await.result(run).stop());
      run.complete(
          Invoked.start(
              feed.loadAt(
                  proxy.bootstrap(),
                  "--per-file",
                  feed.paths("table"),
                  BY_CHANGE,
                  "--commit-every",
                  2)));

      assertThat(counts(Await.result(run).end().exits(3))).containsExactly(1, 1, 2, 0);
    }
    assertThat(counts(night("d a* b* c*").exits(0))).containsExactly(0, 2, 2, 2);
  }

  @ParameterizedTest
  @CsvSource({"a b, c a*", "a b, a* x!", "a x!, a*"})
  void aKeyWithTwoValuesRefusesTheWholeRun(String base, String updates) throws IOException {
    feed.write("base", base);
    feed.write("updates", updates);
    feed.runWithoutRejects("base updates", BY_CHANGE)
        .exits(2)
        .says(
            "updates:",
            "has another value at " + folder.resolve("base") + ":2",
            "only the newest export");
    night("b a a*").exits(2).says("table:4: ", "table:3", "delete the older one");
    assertThat(KAFKA.written(feed.topic)).isZero();
  }

  @Test
  void aRefusedFileHoldsBackNoOtherAndLeavesNoValueAsSent() throws IOException {
    night("a").exits(0);
    feed.write("north", "a* b x!");
    feed.write("south", "a* b c");
    assertThat(feed.runWithoutRejects("north south", BY_CHANGE).exits(3).ofEachFile("outcome"))
        .containsExactly("refused", "committed");
    assertThat(feed.orders()).containsExactly("a=1", "a=2", "b=1", "c=1");
  }

  @Test
  void aRunReplacesTheRejectsOfThePathsThatItNames() throws IOException {
    feed.write("other", "x y!");
    feed.run("other", BY_CHANGE).exits(0);
    night("a! b").exits(0);
    night("b c! a!").exits(0);
    assertThat(feed.rejects()).containsExactly("y,1,extra", "c,1,extra", "a,1,extra");
    night("b a*").exits(0);
    assertThat(feed.rejects()).containsExactly("y,1,extra");
    assertThat(feed.orders()).containsExactly("x=1", "b=1", "a=2");
  }

  @Test
  void afterASwitchAKeyThatHadSeveralValuesIsSentOnceMoreAndThereIsNoWayBack() throws IOException {
    feed = new CsvFeed(folder, false, Map.of());
    feed.write("events", "a a* b");
    feed.run("events", "--once-per", "order").exits(0);
    night("a* b").exits(0);
    assertThat(night("a* b").exits(0).outcome()).isEqualTo("already-loaded");
    assertThat(feed.orders()).containsExactly("a=1", "a=2", "b=1", "a=2");

    feed.run("events", "--once-per", "order").exits(2).says("no longer knows enough");
    feed.run("events").exits(2).says("to run without --once-per");
  }

  @Test
  void aQuietRunByKeySaysInOneLineWhatItHasNotSent() throws IOException {
    feed.write("table", "a b c");
    assertThat(feed.run("table", "--once-per", "key", "-q").exits(0).err()).isEmpty();
    feed.write("table", "a b* c* d");
    assertThat(feed.run("table", "--once-per", "key", "-q").exits(0).err().lines())
        .singleElement()
        .asString()
        .contains("2 orders", "table:3", "--once-per change", "only its newest export");
    night("a b* c* d").exits(0);
    assertThat(feed.orders()).containsExactly("a=1", "b=1", "c=1", "d=1", "b=2", "c=2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--key-field id --once-per change | needs --per-file",
        "--no-key --per-file --once-per change | needs keys",
        "--key-field id --per-file --once-per change --growing | not both",
        "--key-field id --per-file --tombstones | needs --once-per change",
        "--key-field id --per-file --tombstones --once-per key | needs --once-per change",
        "--no-key --tombstones | not both",
        "--format envelope --tombstones | a value of null",
        "--format lines --tombstones --key-field a --key-field b | one field",
        "--format envelope --timestamp-field n --preserve timestamp | not both",
        "--format lines --timestamp-field n | lines have no fields"
      })
  void flagsThatExcludeEachOtherAreRefused(String flags, String says) throws IOException {
    Invoked.run(
            KAFKA.flags(feed.topic),
            feed.write("t.csv", "a"),
            "--load-id",
            feed.id,
            flags.split(" "))
        .exits(2)
        .says(says);
    assertThat(KAFKA.written(feed.topic)).isZero();
  }

  /** A table in which nothing has changed is read only once, and none of these may pass for one. */
  @ParameterizedTest
  @CsvSource({"a* b, a=2 b=1", "a b* c, c=1", "a b* b*, ''", "a, ''", "a a*, ", "b* b, "})
  void aTableThatIsNearlyTheSameIsJudgedRowByRow(String rows, String sent) throws IOException {
    night("a b*").exits(0);

    night(rows).exits(sent == null ? 2 : 0);

    assertThat(String.join(" ", feed.orders()))
        .isEqualTo(("a=1 b=2 " + (sent == null ? "" : sent)).strip());
  }

  @Test
  void anUnchangedTableIsCountedAndItsBadRowsAreStillFound() throws IOException {
    night("a b*").exits(0);

    assertThat(counts(night("b* a").exits(0))).containsExactly(0, 0, 0, 2);
    night("a x! b*").exits(0);
    assertThat(feed.rejects()).containsExactly("x,1,extra");
    night("a b*").exits(0);
    assertThat(feed.rejects()).isEmpty();
  }

  @Test
  void theRejectsOfALargeTableHaveTheTextOfTheirOwnRows() throws IOException {
    feed = new CsvFeed(folder, true, Map.of());
    IntPredicate isBad = i -> i % 7001 == 5;

    night(
            IntStream.range(0, 50_000)
                .mapToObj(i -> "k" + i + (isBad.test(i) ? "!" : ""))
                .collect(joining(" ")))
        .exits(0);

    assertThat(feed.rejects())
        .isEqualTo(
            IntStream.range(0, 50_000).filter(isBad).mapToObj(i -> "k" + i + ",two").toList());
    assertThat(feed.keys())
        .isEqualTo(
            IntStream.range(0, 50_000)
                .filter(isBad.negate())
                .mapToObj(i -> "k" + i)
                .collect(joining(" ")));
  }
}
