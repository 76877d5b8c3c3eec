package dev.orderproducer.plan;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.CsvFeed;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows each remedy that a feed's refusals offer, where its condition holds. */
class RemediesIT {
  private static final List<String> BY_KEY = List.of("--once-per", "key");
  private static final List<String> BY_ORDER = List.of("--once-per", "order");
  private static final List<String> BY_FILE = List.of("--once-per", "file");
  private static final List<String> BY_CHANGE = List.of("--once-per", "change");
  private static final String NEW_ID = "--once-per change and a new --load-id";

  @TempDir Path folder;
  private CsvFeed feed;

  private void begin(String cleanupPolicy, String rows, Object... flags) throws IOException {
    feed = new CsvFeed(folder, false, Map.of("cleanup.policy", cleanupPolicy));
    feed.write("first", rows);
    feed.runWithoutRejects("first", flags).exits(0);
  }

  private void csv(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text.replace(' ', '\n') + "\n");
  }

  private Ended underNewId(String name, Object... flags) {
    return Invoked.run(
        KAFKA.flags(feed.topic),
        folder.resolve(name),
        "--format",
        "csv",
        "--key-field",
        "id",
        "--load-id",
        "new-" + feed.id,
        flags);
  }

  private static List<String> choicesIn(Ended refusal) {
    return Pattern.compile("Give --once-per (\\w+)")
        .matcher(refusal.exits(2).err())
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "delete, a* b, change key order file, change, a=1 b=1 a=2",
    "compact, a* b, change file, change, a=1 b=1 a=2",
    "compact, a*, change file, file, a=1 b=1 a=2",
    "delete, b c, key change order file, key, a=1 b=1 c=1",
    "compact, b c, change file, change, a=1 b=1 c=1",
    "delete, b b* a, key change order file, order, a=1 b=1 b=2",
    "delete, c c*, key order file, order, a=1 b=1 c=1 c=2"
  })
  void aKeyThatComesAgain(
      String policy, String rows, String offered, String chosen, String expected)
      throws IOException {
    begin(policy, "a b");
    feed.write("second", rows);
    assertThat(choicesIn(feed.runWithoutRejects("second"))).containsExactly(offered.split(" "));
    feed.runWithoutRejects("second", "--once-per", chosen).exits(0);
    assertThat(feed.orders()).containsExactly(expected.split(" "));
  }

  @Test
  void aGrowingFileIsNotOfferedChange() throws IOException {
    begin("delete", "a", "--growing");
    feed.write("first", "a a*");
    assertThat(choicesIn(feed.run("first", "--growing"))).containsExactly("key", "order", "file");
  }

  @Test
  void filesOfUpdatesAreRunOneByOne() throws IOException {
    begin("compact", "a b", BY_CHANGE);
    feed.write("u1", "a* b*");
    feed.write("u2", "a");
    feed.run("first u1 u2", BY_CHANGE).exits(2).says("oldest first");
    Stream.of("u1", "u2").forEach(file -> feed.run(file, BY_CHANGE).exits(0));
    assertThat(feed.orders()).containsExactly("a=1", "b=1", "a=2", "b=2", "a=1");
  }

  @Test
  void lineItemsAreJoined() throws IOException {
    feed = new CsvFeed(folder, false, Map.of());
    feed.write("table", "a a*");
    feed.run("table", BY_CHANGE).exits(2).says("--group-into");
    feed.run("table", BY_CHANGE, "--group-into", "items=n").exits(0);
    assertThat(KAFKA.committed(feed.topic))
        .containsExactly("a={\"id\":\"a\",\"items\":[{\"n\":\"1\"},{\"n\":\"2\"}]}");
  }

  @Test
  void theLimitsOfACompactedTopicAreLeftForChange() throws IOException {
    begin("compact", "a b");
    feed.write("second", "a* x! b");
    assertThat(choicesIn(feed.run("second", BY_ORDER))).containsExactly("change", "file");
    assertThat(choicesIn(feed.run("second", BY_FILE))).containsExactly("change");
    feed.write("third", "c");
    feed.runWithoutRejects("second third", BY_FILE)
        .exits(2)
        .says("holds back", "Give --once-per change if");
    feed.run("second third", BY_CHANGE).exits(0);
    assertThat(feed.orders()).containsExactly("a=1", "b=1", "a=2", "c=1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFeedWithoutKeysStoresThemOrStartsAnew(boolean hasItsFiles) throws IOException {
    begin("compact", "a b", BY_FILE);
    feed.write("second", "a b*");
    feed.runWithoutRejects("second", BY_FILE).exits(2).says(NEW_ID);
    feed.run("second", BY_CHANGE)
        .exits(2)
        .says("one run with --once-per key", "current value once more");
    if (hasItsFiles) {
      feed.run("first", BY_KEY).exits(0);
      feed.run("second", BY_CHANGE).exits(0);
    } else {
      underNewId("second", "--per-file", BY_CHANGE).exits(0);
    }
    assertThat(String.join(" ", feed.orders()))
        .isEqualTo(hasItsFiles ? "a=1 b=1 b=2" : "a=1 b=1 a=1 b=2");
  }

  @Test
  void overlappingFilesAreComparedByKeyOnceTheOriginalIsNamed() throws IOException {
    begin("delete", "a b", BY_FILE);
    feed.write("second", "a c");
    feed.run("second", BY_FILE).exits(2).says("Give --once-per key", "name the original too");
    feed.run("first second", BY_KEY).exits(0);
    assertThat(feed.keys()).isEqualTo("a b c");
  }

  @ParameterizedTest
  @ValueSource(strings = {"key", "change", "order"})
  void aRenamedColumnIsTurnedBack(String choice) throws IOException {
    List<String> flags = List.of("--once-per", choice, "--rename", "qty=n");
    begin("delete", "a b", "--once-per", choice);
    csv("second", "id,qty b,1 c,1");
    Ended both = feed.run("first second", flags).exits(3).says("no column 'qty'");
    feed.run("second", flags).exits(0);
    assertThat(feed.orders()).containsExactly("a=1", "b=1", "c=1");
    if (!choice.equals("change")) {
      both.says("archive it");
      feed.run("first second", flags).exits(2).says("archive it");
    }
    feed.run("second", "--rename", "qty=n", BY_FILE).exits(2).says("no longer knows enough");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"id,n,note b,1,x c,1,y | note=", "ID,qty b,1 c,1 | qty=n"})
  void otherColumnsAreRenamedUnderOrder(String rows, String rename) throws IOException {
    begin("delete", "a b", BY_ORDER);
    csv("second", rows);
    feed.run("second", BY_ORDER).exits(2).says("--rename " + rename);
    feed.run("second", BY_ORDER, "--rename", rename).exits(0);
    assertThat(feed.orders()).containsExactly("a=1", "b=1", "c=1");
  }

  @Test
  void aColumnThatIsGoneNeedsANewFeedOfFilesThatRepeatNothing() throws IOException {
    begin("delete", "a b", BY_ORDER);
    csv("second", "id b c");
    assertThat(
            feed.run("second", BY_ORDER)
                .exits(2)
                .says("lacks the columns 'n'", "repeat none")
                .err())
        .doesNotContain("--rename");
    csv("second", "id c");
    underNewId("second", "--per-file", BY_ORDER).exits(0);
    assertThat(feed.keys()).isEqualTo("a b c");
  }

  @Test
  void aChangedFlagSaysWhatANewIdWouldDo() throws IOException {
    begin("delete", "a", BY_CHANGE);
    feed.run("first", BY_CHANGE, "--trim").exits(2).says("current value once more");
    underNewId("first", "--per-file", BY_CHANGE, "--trim").exits(0);
    assertThat(feed.orders()).containsExactly("a=1", "a=1");

    begin("delete", "a", BY_FILE);
    feed.run("first", BY_FILE, "--null", "x").exits(2).says("repeat none of the orders");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--columns m,id --skip-lines 1", "--rename id=old --rename n=id"})
  void aLoadedFileIsNotSentAgainUnderAnotherColumnsKeys(String flags) throws IOException {
    begin("delete", "a", BY_KEY);
    csv("second", flags.contains("columns") ? "n,id 1,b" : "id,n 1,b");

    feed.runWithoutRejects("first second", BY_KEY, flags.split(" ")).exits(2).says("archive it");
    feed.runWithoutRejects("second", BY_KEY, flags.split(" ")).exits(0);

    assertThat(KAFKA.records(feed.topic))
        .map(record -> Kafka.text(record.key()))
        .containsExactly("a", "b");
  }

  @Test
  void anItemsNameInAnotherLetterCaseIsRenamed() throws IOException {
    List<Object> grouped = List.of(BY_ORDER, "--group-into", "items=n");
    begin("delete", "a", grouped);
    csv("second", "id,N a,1 b,1");

    feed.runWithoutRejects("second", grouped).exits(2).says("--rename N=n");
    feed.runWithoutRejects("second", grouped, "--rename", "N=n").exits(0);

    assertThat(KAFKA.records(feed.topic))
        .map(record -> Kafka.text(record.key()))
        .containsExactly("a", "b");
  }

  @Test
  void aFieldThatWasDroppedArrivesUnderANewLoadId() throws IOException {
    String schema =
        "{'type':'record','name':'R','fields':[{'name':'id','type':'string'}%s]}"
            .replace('\'', '"');
    List<Object> flags = List.of(BY_CHANGE, REGISTRY.flags(), "--drop-unknown");
    feed = new CsvFeed(folder, false, Map.of());
    REGISTRY.register(feed.topic + "-value", "AVRO", schema.formatted(""));
    feed.write("first", "a");
    feed.runWithoutRejects("first", flags).exits(0);
    REGISTRY.register(
        feed.topic + "-value",
        "AVRO",
        schema.formatted(",{\"name\":\"n\",\"type\":\"int\",\"default\":0}"));

    feed.runWithoutRejects("first", flags)
        .exits(2)
        .says("--schema " + feed.topic + "-value:1", "new --load-id");
    feed.runWithoutRejects("first", flags, "--schema", feed.topic + "-value:1").exits(0);
    feed.runWithoutRejects("first", flags, "--schema", feed.topic + "-value:1", "--null", "NULL")
        .exits(2)
        .says("no --null");
    underNewId("first", "--per-file", flags).exits(0);

    assertThat(KAFKA.records(feed.topic))
        .map(record -> HexFormat.of().formatHex(record.value(), 5, record.value().length))
        .containsExactly("0261", "026102");
  }

  @Test
  void aListOfKeysInQuotesIsReadAsATable() throws IOException {
    begin("compact", "a", BY_CHANGE);
    Path list = Files.writeString(folder.resolve("gone.txt"), "\"a\"\r\n\"z\"\r\n");
    List<Object> delete =
        List.of(
            KAFKA.flags(feed.topic),
            list,
            "--load-id",
            feed.id,
            "--per-file",
            BY_CHANGE,
            "--tombstones",
            "-q");

    Invoked.run(delete).exits(2).says("--format csv");
    Invoked.run(delete, "--format", "csv", "--key-field", "id", "--columns", "id")
        .commits()
        .says("never sent 1 key");

    assertThat(KAFKA.records(feed.topic))
        .filteredOn(record -> record.value() == null)
        .map(record -> Kafka.text(record.key()))
        .containsExactly("a", "z");
  }
}
