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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A feed remembers the orders that it has sent, from whatever file. */
class OverlappingExportsIT {
  private static final List<String> BY_KEY = List.of("--once-per", "key");

  @TempDir Path folder;
  private CsvFeed feed;

  @BeforeEach
  void newFeed() {
    feed = new CsvFeed(folder, false, Map.of());
  }

  private static Ended command(Object... args) {
    return Invoked.run("-b", KAFKA.bootstrap(), args);
  }

  @ParameterizedTest
  @CsvSource({
    "d c b a, 0, the same value",
    "d a c b, 0, the same value",
    "c* b a d, 1, another value",
    "d b, 0, the same value"
  })
  void anOverlappingExportIsRefusedAndLoadsOnceByKey(String rows, int changed, String says)
      throws IOException {
    feed.write("first", "c b a");
    feed.run("first").exits(0);
    feed.write("second", rows);

    feed.run("second")
        .exits(2)
        .says(
            "second:",
            "has been sent",
            says,
            "--once-per key",
            "--once-per order",
            "--once-per file");
    assertThat(feed.keys()).isEqualTo("c b a");
    assertThat(feed.run("second", BY_KEY).exits(0).json().get("changed").asInt())
        .isEqualTo(changed);
    assertThat(feed.run("first second").exits(0).outcome()).isEqualTo("already-loaded");
    assertThat(feed.orders()).containsExactly("c=1", "b=1", "a=1", "d=1");
  }

  @Test
  void anExportThatGainedAColumnSendsOnlyItsNewOrders() throws IOException {
    feed.write("first", "a b");
    feed.run("first").exits(0);
    Files.writeString(folder.resolve("second"), "id,n,note\na,1,\nb,1,\nc,1,\n");

    feed.run("second").exits(2);
    feed.run("second", BY_KEY).exits(0).says("2 orders", "another value");
    assertThat(feed.keys()).isEqualTo("a b c");
  }

  @Test
  void filesOfOneRunAreHeldAgainstEachOtherAndARefusedOneLeavesNoKeys() throws IOException {
    feed.write("one", "a b");
    feed.write("two", "c b");
    feed.write("three", "c d");

    assertThat(feed.run("one two three").exits(3).ofEachFile("outcome"))
        .containsExactly("committed", "refused", "committed");
    assertThat(feed.run("one two three", BY_KEY).exits(0).outcome()).isEqualTo("already-loaded");
    assertThat(feed.run("one two three").exits(0).ofEachFile("skipped"))
        .containsExactly("2", "2", "2");
    assertThat(feed.keys()).isEqualTo("a b c d");
  }

  @Test
  void lineItemsAreRefusedByKeyAndLoadOncePerOrder() throws IOException {
    feed.write("one", "a a* b");
    feed.run("one").exits(2).says("one:3: ", "above");
    feed.run("one", BY_KEY).exits(2).says("line items", "--once-per order");

    feed.write("two", "b b* a* c");
    feed.run("one", "--once-per", "order").exits(0);
    feed.run("one two", "--once-per", "order").exits(0);
    assertThat(feed.orders()).containsExactly("a=1", "a=2", "b=1", "b=2", "c=1");
  }

  @Test
  void oncePerFileSendsKeysThatComeAgainAndNeedsNoKeyTopic() throws IOException {
    String loads = Kafka.unique("loads");
    feed.write("one", "a b");
    feed.write("two", "b a");
    feed.write("copy", "a b");

    Ended run =
        feed.run("one two copy", "--once-per", "file", "--load-topic", loads)
            .exits(0)
            .says("copy: already loaded as ");
    assertThat(run.ofEachFile("sameAs"))
        .containsExactly("null", "null", folder.resolve("one").toString());
    assertThat(feed.keys()).isEqualTo("a b b a");
    assertThat(KAFKA.exists(loads + "-keys")).isFalse();
  }

  @Test
  void aStockListGetsALoadOfItsOwn() throws IOException {
    feed.write("monday", "a b");
    feed.run("monday").exits(0);
    Path tuesday = feed.write("tuesday", "b a");
    feed.run("tuesday").exits(2).says("stock lists", "a load of its own");

    for (int run = 0; run < 2; run++) {
      Invoked.run(
              KAFKA.flags(feed.topic),
              tuesday,
              "--format",
              "csv",
              "--key-field",
              "id",
              "--load-id",
              feed.id + "-tuesday")
          .exits(0);
    }
    assertThat(feed.keys()).isEqualTo("a b b a");
  }

  @Test
  void theKeysOfFilesThatWereSentOncePerFileAreAddedLater() throws IOException {
    feed.write("kept", "a b");
    feed.write("gone", "x y z");
    feed.run("kept gone", "--once-per", "file").exits(0);
    feed.write("new", "a c");

    feed.run("kept new", BY_KEY).exits(0).says("3 orders", "files are gone");
    feed.write("later", "b d");
    feed.run("later", BY_KEY).exits(0);
    assertThat(feed.keys()).isEqualTo("a b x y z c d");
  }

  @ParameterizedTest
  @CsvSource({"'', 2", "key, 0", "file, 2"})
  void aRejectThatWasSentAsAFixIsNotSentAgainWhenItIsMended(String oncePer, int exit)
      throws IOException {
    List<String> flags = oncePer.isEmpty() ? List.of() : List.of("--once-per", oncePer);
    feed.write("day", "a! b c");
    feed.run("day", flags).exits(0);
    feed.write("fix", "a");
    feed.run("day fix", flags).exits(0);
    feed.write("day", "a b c");

    feed.run("day fix", flags).exits(exit);
    assertThat(feed.keys()).isEqualTo("b c a");
  }

  @ParameterizedTest
  @CsvSource({"key, 0, 2002", "file, 2, 1001"})
  void aGrowingFileWithOverAThousandMendsIsNotSentAgain(String oncePer, int exit, int orders)
      throws IOException {
    List<Object> flags = List.of("--growing", "--max-rejects", 2000, "--once-per", oncePer);
    String rows = IntStream.range(0, 1001).mapToObj(i -> "r" + i + "! k" + i).collect(joining(" "));
    feed.write("log", rows);
    feed.run("log", flags).exits(0);
    feed.write("log", rows.replace("!", ""));

    feed.run("log", flags).exits(exit);
    assertThat(feed.keys().split(" ")).hasSize(orders).doesNotHaveDuplicates();
  }

  @Test
  void anEnvelopeWithoutAKeyAsksForOncePerFile() throws IOException {
    Path file =
        Files.writeString(folder.resolve("e"), "{\"key\":\"a\",\"value\":1}\n{\"value\":2}\n");
    List<Object> run =
        List.of(
            KAFKA.flags(feed.topic),
            file,
            "--format",
            "envelope",
            "--load-id",
            feed.id,
            "--per-file");

    Invoked.run(run).exits(2).says("e:2: ", "no key", "--once-per file");
    Invoked.run(run, "--once-per", "file").commits();
    assertThat(KAFKA.committed(feed.topic)).containsExactly("a=1", "null=2");
  }

  @Test
  void loadsAddsUpToWhatTheTopicGot() throws IOException {
    feed.write("one", "a b");
    feed.write("longer", "a b c");
    feed.write("overlap", "c d");
    feed.run("one longer overlap", BY_KEY).exits(0);

    assertThat(command("loads", "-o", "json").exits(0).json().get("loads"))
        .filteredOn(row -> row.get("id").asText().equals(feed.id))
        .map(row -> row.get("orders").asInt())
        .containsExactly(2, 1, 1);
    assertThat(command("status", "--load-id", feed.id).out()).contains("has committed 4 orders");
  }

  @Test
  void aCopyIsNotCalledLoadedWhileItsOriginalIsNotCommitted() throws IOException {
    feed.write("one", "a b");
    feed.write("copy", "a b");

    Ended stopped =
        Invoked.pausedBeforeCommit(feed.load("--per-file", feed.paths("one copy")))
            .stop()
            .resume()
            .end()
            .exits(130);
    assertThat(stopped.ofEachFile("outcome")).containsExactly("pending", "pending");
    assertThat(stopped.json().get("skipped").asInt()).isZero();
    assertThat(stopped.err()).doesNotContain("earlier runs committed", "already loaded");
  }

  @ParameterizedTest
  @ValueSource(strings = {"key", "file"})
  void filesOfOneNameInTwoFoldersAreTwoFiles(String oncePer) throws IOException {
    feed.write("acme/day.csv", "a b");
    feed.run("acme/day.csv", "--once-per", oncePer).exits(0);
    feed.write("bolt/day.csv", "c");

    feed.run("bolt/day.csv", "--once-per", oncePer).exits(0);
    assertThat(feed.keys()).isEqualTo("a b c");
  }

  @Test
  @Tag(Shared.OWN_BROKER)
  void anUnrelatedLoadWithALongerIdMayRunMeanwhile() throws IOException {
    String other = KAFKA.topic();
    List<String> orders = new ArrayList<>();
    Path file = feed.write("one", "a");
    try (FaultyProxy proxy = Shared.proxy()) {
      proxy.beforeRequest(
          request -> {
            if (request == FaultyProxy.Request.INIT) {
              orders.addAll(List.of("--order", "k=" + orders.size()));
              Invoked.run(KAFKA.flags(other), orders, "--load-id", feed.id + "-eu").commits();
            }
          });
      Invoked.run(
              "-b",
              proxy.bootstrap(),
              "-t",
              feed.topic,
              file,
              "--format",
              "csv",
              "--key-field",
              "id",
              "--load-id",
              feed.id,
              "--per-file")
          .commits();
    }
    assertThat(KAFKA.records(other)).isNotEmpty();
    assertThat(feed.keys()).isEqualTo("a");
  }

  @Test
  void aRunThatForgetHasFencedDoesNotPromiseToSendOnlyTheRest() throws IOException {
    feed.write("one", "a b");
    Invoked live =
        Invoked.start(
            feed.load("--per-file", feed.paths("one"), "--commit-every", 1, "--hold", "2s"));
    Await.until("the second order", () -> KAFKA.written(feed.topic) >= 3);
    command("forget", feed.id).exits(0);

    assertThat(live.end().exits(3).says("send everything again").err())
        .doesNotContain("sends the rest");
  }

  @Test
  void archivingOrOverwritingAFileErasesNoOpenReject() throws IOException {
    feed.write("monday", "a b!");
    feed.write("latest", "c! d");
    feed.run("monday latest").exits(0);
    feed.write("latest", "e f!");
    feed.run("latest").exits(0);
    feed.run("latest").exits(0);
    assertThat(feed.rejects()).containsExactly("b,1,extra", "c,1,extra", "f,1,extra");

    feed.write("archive/monday", "a b");
    feed.run("archive/monday").exits(0);
    assertThat(feed.rejects()).containsExactly("c,1,extra", "f,1,extra");
    assertThat(feed.keys()).isEqualTo("a d e b");
  }
}
