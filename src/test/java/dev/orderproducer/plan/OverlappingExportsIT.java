package dev.orderproducer.plan;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.util.HexFormat;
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
  @Tag(Shared.OWN_BROKER)
  void aRunThatForgetHasFencedDoesNotPromiseToSendOnlyTheRest() throws IOException {
    feed.write("one", "a b");
    try (FaultyProxy proxy = Shared.proxy()) {
      proxy.inSecondTransaction(() -> command("forget", feed.id).exits(0));

      Ended fenced =
          Invoked.run(
              feed.loadAt(proxy.bootstrap(), "--per-file", feed.paths("one"), "--commit-every", 1));

      assertThat(fenced.exits(3).says("send everything again").err())
          .doesNotContain("sends the rest");
    }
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

  @Test
  void aFileThatStartsWithAnothersGoodRowsErasesNoOpenReject() throws IOException {
    feed.write("monday", "a b!");
    feed.run("monday", BY_KEY).exits(0);
    feed.write("tuesday", "a c");
    feed.run("monday tuesday", BY_KEY).exits(0);

    feed.run("tuesday", BY_KEY).exits(0);
    assertThat(feed.rejects()).containsExactly("b,1,extra");
  }

  @Test
  void aRenamedFileListsItsRejectOnceUntilItIsMended() throws IOException {
    feed.write("log", "a b! c");
    feed.run("log").exits(0);
    feed.write("log.1", "a b! c");
    feed.run("log.1").exits(0);
    assertThat(feed.rejects()).containsExactly("b,1,extra");

    feed.write("log.1", "a b c");
    feed.run("log.1").exits(0);
    assertThat(feed.rejects()).isEmpty();
  }

  @Test
  void missingKeysAreStoredEvenIfNothingIsNew() throws IOException {
    feed.write("all", "a b");
    feed.run("all", "--once-per", "file").exits(0);

    feed.run("all", BY_KEY, "--plan").exits(0).says("Would store the keys of 2 orders");
    assertThat(feed.run("all", BY_KEY).exits(0).json().get("outcome").asText())
        .isEqualTo("already-loaded");
    feed.write("all", "b* c");
    feed.run("all", BY_KEY).exits(0);
    assertThat(feed.keys()).isEqualTo("a b c");
  }

  @Test
  void oncePerFileGuardsAFileWhoseKeysAreStoredToo() throws IOException {
    feed.write("day", "a b");
    feed.run("day").exits(0);
    feed.write("day", "a b*");

    feed.run("day", "--once-per", "file").exits(2).says("does not start with all of that file");
    assertThat(feed.keys()).isEqualTo("a b");
  }

  @Test
  void aSeparateLoadGuardsItsFileIsNamedWhenThatIsGoneAndOutlivesForget() throws IOException {
    for (String name : List.of("mon", "tue")) {
      Invoked.run(
              KAFKA.flags(feed.topic),
              feed.write(name + ".csv", name + "1 " + name + "2"),
              "--key-field",
              "id",
              "--load-id",
              feed.id + "-" + name)
          .exits(0);
    }
    feed.write("tue.csv", "tue1 tue2*");
    feed.run("tue.csv").exits(2).says("does not start with all of that file");

    feed.write("tue.csv", "tue1 tue2");
    feed.run("tue.csv", "--plan").exits(0).says("does not know the keys", feed.id + "-mon");
    feed.run("tue.csv").exits(0);
    assertThat(command("forget", feed.id).exits(0).out())
        .contains("also forget " + feed.id + "-tue");
    command("forget", feed.id + "-tue").exits(0);
    feed.run("tue.csv").exits(0);
    assertThat(feed.keys()).isEqualTo("mon1 mon2 tue1 tue2 tue1 tue2");
  }

  @Test
  void oncePerOrderKnowsARowWhoseColumnsHaveChangedPlaces() throws IOException {
    feed.write("monday", "a b");
    feed.run("monday", "--once-per", "order").exits(0);
    Files.writeString(folder.resolve("tuesday"), "n,id\n1,b\n2,b\n");

    feed.run("tuesday", "--once-per", "order").exits(0);
    assertThat(feed.orders()).containsExactly("a=1", "b=1", "b=2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"long\" | 3",
        "{\"type\":\"record\",\"name\":\"K\",\"fields\":[{\"name\":\"id\",\"type\":\"int\"}]} | 3",
        "\"string\" | 4"
      })
  void keysAreEqualIfTheirSchemaMakesThemSo(String keySchema, int orders) throws IOException {
    feed = new CsvFeed(folder, true, Map.of());
    REGISTRY.register(feed.topic + "-key", "AVRO", keySchema);
    feed.write("padded", "001 002");
    feed.run("padded", BY_KEY).exits(0);
    feed.write("stripped", "2 3");

    feed.run("stripped", BY_KEY).exits(0);
    assertThat(KAFKA.records(feed.topic))
        .hasSize(orders)
        .extracting(record -> HexFormat.of().formatHex(record.key()))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"copy log", "log"})
  void aFirstRowThatIsMendedInAFileAndInItsOlderCopyIsSentOnce(String loaded) throws IOException {
    feed.write("copy", "a! b");
    feed.write("log", "a! b c");
    feed.run(loaded, "--once-per", "file").exits(0);
    feed.write("copy", "a b");
    feed.run("copy log", "--once-per", "file").exits(2).says("older copy");

    feed.write("log", "a b c");
    feed.run("log", "--once-per", "file").exits(0);
    assertThat(feed.keys()).isEqualTo("b c a");
  }

  @Test
  void eventsThatDifferOnlyInAnEmptyItemAreBothSent() throws IOException {
    String topic = KAFKA.topic();
    List<String> events =
        List.of(
            "{\"id\":\"a\",\"items\":[]}",
            "{\"id\":\"a\",\"items\":[{}]}",
            "{\"id\":\"a\",\"items\":[{\"sku\":null}]}");
    for (int newest = 0; newest < events.size(); newest++) {
      Path export = folder.resolve(newest + ".jsonl");
      Files.write(export, List.of(events.get(newest), events.get(0)).stream().distinct().toList());
      command(
              "-t",
              topic,
              export,
              "--key-field",
              "id",
              "--load-id",
              topic,
              "--per-file",
              "--once-per",
              "order")
          .exits(0);
    }
    assertThat(KAFKA.records(topic)).map(record -> Kafka.text(record.value())).isEqualTo(events);
  }

  @Test
  void aTypedKeyOfSeveralFieldsIsTheSameInCsvAndInJson() throws IOException {
    Path schema =
        Files.writeString(
            folder.resolve("key.json"),
            "{\"properties\":{\"a\":{\"type\":\"integer\"},\"b\":{\"type\":\"boolean\"},\"c\":{\"type\":\"string\"}}}");
    List<Object> run =
        List.of(
            "-t",
            feed.topic,
            "--key-field",
            "a",
            "--key-field",
            "b",
            "--key-field",
            "c",
            "--key-schema",
            schema,
            "--load-id",
            feed.id,
            "--per-file",
            BY_KEY);
    command(run, Files.writeString(folder.resolve("one.csv"), "a,b,c\n01,true,7\n")).commits();
    command(
            run,
            Files.writeString(
                folder.resolve("two.jsonl"),
                "{\"a\":1,\"b\":true,\"c\":7}\n{\"a\":2,\"b\":true,\"c\":7}\n"))
        .commits();
    assertThat(feed.keys())
        .isEqualTo("{\"a\":1,\"b\":true,\"c\":\"7\"} {\"a\":2,\"b\":true,\"c\":\"7\"}");
  }

  @ParameterizedTest
  @CsvSource({"r%d! k%<d, false", "k%d r%<d!, false", "r%d! k%<d, true", "r%d!, false"})
  void theRejectsFileListsWhatIsLeftOfOverAThousandRejects(String pattern, boolean growing)
      throws IOException {
    List<Object> flags =
        List.of(BY_KEY, "--max-rejects", 2000, growing ? List.of("--growing") : List.of());
    List<String> rows =
        IntStream.range(0, 1100).mapToObj(pattern::formatted).collect(toCollection(ArrayList::new));
    for (int mended : List.of(0, 0, 50, 50, 1090, 1100, 1100)) {
      IntStream.range(0, mended).forEach(i -> rows.set(i, rows.get(i).replace("!", "")));
      feed.write("day", String.join(" ", rows) + " last");
      feed.run("day", flags).exits(0);
      assertThat(feed.rejects())
          .containsExactlyElementsOf(
              IntStream.range(mended, 1100).mapToObj(i -> "r" + i + ",1,extra").toList());
    }
    assertThat(feed.keys().split(" "))
        .containsExactlyInAnyOrder((String.join(" ", rows) + " last").split(" "));
  }

  @Test
  void anUnrelatedLoadToAnotherTopicBlocksNoFile() throws IOException {
    command(
            "-t",
            KAFKA.topic(),
            feed.write("eu.csv", "x"),
            "--key-field",
            "id",
            "--load-id",
            feed.id + "-eu")
        .commits();
    feed.write("x/eu.csv", "a");
    feed.run("x/eu.csv").exits(0);
    assertThat(feed.keys()).isEqualTo("a");
  }

  @Test
  void aKeyThatHasBeenSentMayStandTwiceWithOtherValues() throws IOException {
    feed.write("one", "a");
    feed.write("two", "b a* a");
    assertThat(feed.run("one two", BY_KEY).exits(0).json().get("changed").asInt()).isEqualTo(1);
    feed.write("three", "c b b*");
    feed.run("three", BY_KEY).exits(0);
    assertThat(feed.orders()).containsExactly("a=1", "b=1", "c=1");
  }

  private List<Integer> ordersInLoads() {
    List<Integer> orders = new ArrayList<>();
    for (JsonNode row : command("loads", "-o", "json").exits(0).json().get("loads")) {
      if (row.get("id").asText().equals(feed.id)) {
        orders.add(row.get("orders").asInt());
      }
    }
    return orders;
  }

  @ParameterizedTest
  @ValueSource(strings = {"key", "order"})
  void anOverwrittenFileLeavesNoCheckpointUnlessThatIsStillNeeded(String oncePer)
      throws IOException {
    List<String> flags = List.of("--once-per", oncePer, "--commit-every", "1");
    for (String rows : List.of("a b", "b c", "c d e")) {
      feed.write("latest", rows);
      feed.run("latest", flags).exits(0);
    }
    assertThat(ordersInLoads()).containsExactly(5);

    feed.write("copy", "c d e");
    feed.write("latest", "e f x!");
    feed.run("copy latest", flags).exits(0);
    assertThat(ordersInLoads()).containsExactly(5, 1);

    feed.write("latest", "a g");
    feed.run("latest", flags).exits(0);
    assertThat(ordersInLoads()).containsExactly(1, 6);
    assertThat(feed.rejects()).containsExactly("x,1,extra");
    assertThat(feed.keys()).isEqualTo("a b c d e f g");
  }

  @Test
  void keysThatAreStoredLaterStillFixTheirFormat() throws IOException {
    List<Object> run =
        List.of(
            "-t",
            feed.topic,
            "--key-field",
            "a",
            "--key-field",
            "b",
            "--load-id",
            feed.id,
            "--per-file");
    Path csv = Files.writeString(folder.resolve("one.csv"), "a,b\n1,2\n");
    Path json = Files.writeString(folder.resolve("two.jsonl"), "{\"a\":1,\"b\":2}\n");
    command(run, csv, "--once-per", "file").commits();
    command(run, json, csv, BY_KEY).exits(2).says("field of the key as a string");
    command(run, csv, BY_KEY).exits(0);
    command(run, json, BY_KEY).exits(2).says("field of the key as a string");
    assertThat(KAFKA.records(feed.topic)).hasSize(1);
  }

  @Test
  void theFieldsOfAPlainKeyKeepTheirTypes() throws IOException {
    List<Object> run =
        List.of(
            "-t",
            feed.topic,
            folder.resolve("day.jsonl"),
            "--key-field",
            "a",
            "--key-field",
            "b",
            "--load-id",
            feed.id,
            "--per-file",
            BY_KEY);
    String asNumber = "{\"a\":7,\"b\":\"x\"}\n";
    String asString = "{\"a\":\"7\",\"b\":\"x\"}\n";
    Files.writeString(folder.resolve("day.jsonl"), asNumber + asString);
    command(run).exits(2).says("day.jsonl:2: ", "a number or boolean, then a string");
    Files.writeString(folder.resolve("day.jsonl"), asNumber);
    command(run).commits();
    Files.writeString(folder.resolve("day.jsonl"), asString);
    command(run).exits(2).says("a number or boolean, then a string");
    assertThat(KAFKA.records(feed.topic)).hasSize(1);
  }

  @Test
  void aNewFileIsNotTakenForTheMendOfAnotherThatIsStillThere() throws IOException {
    feed.write("one", "x! ping");
    feed.write("two", "start ping stop");
    feed.run("one two", "--once-per", "file").exits(3).says("may be a mended copy");
    feed.run("one two", "--once-per", "file").exits(2).says("may be a mended copy");
    assertThat(feed.keys()).isEqualTo("ping");
  }
}
