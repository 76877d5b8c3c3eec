package dev.orderproducer.store;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.CsvFeed;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A load topic and a key topic that take less than the orders' topic does. */
class BookkeepingLimitsIT {
  private static final int ROWS = 100_000;

  @TempDir Path folder;
  private final String loads = Kafka.unique("loads");
  private CsvFeed feed;

  private void createTopics(String setting, int bytes) {
    feed = new CsvFeed(folder, false, Map.of("max.message.bytes", "9000000"));
    Stream.of(loads, loads + "-keys")
        .forEach(
            name ->
                KAFKA.create(
                    name, 1, Map.of("cleanup.policy", "compact", setting, String.valueOf(bytes))));
  }

  @ParameterizedTest
  @CsvSource({
    "max.message.bytes, 4000, -X compression.type=none",
    "max.message.bytes, 13000, -X compression.type=lz4",
    "segment.bytes, 1048576, -X batch.size=8000000 -X max.request.size=9000000 -X linger.ms=5000"
  })
  void aFeedStoresItsKeysAndForgetsThem(String setting, int bytes, String tuning)
      throws IOException {
    createTopics(setting, bytes);
    List<Object> flags = List.of("--load-topic", loads, tuning.split(" "));
    feed.write("table", IntStream.range(0, ROWS).mapToObj(i -> "k" + i).collect(joining(" ")));
    feed.run("table", "--once-per", "change", flags).exits(0);

    assertThat(
            feed.run("table", "--once-per", "change", flags).exits(0).json().get("skipped").asInt())
        .isEqualTo(ROWS);
    assertThat(KAFKA.records(feed.topic)).hasSize(ROWS);
    Invoked.run("forget", feed.id, "-b", KAFKA.bootstrap(), flags).exits(0);
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "200, 0", "1, 300"})
  void aLoadTopicThatIsTooSmallIsRefusedBeforeTheSendAndTheNamedRoomIsEnough(
      int partitions, int rejects) throws IOException {
    createTopics("max.message.bytes", 300);
    String topic = KAFKA.topic(partitions, Map.of());
    Path file =
        Files.writeString(
            folder.resolve("a.csv"),
            IntStream.range(0, 2000)
                .mapToObj(i -> (i < rejects ? "bad,1,1\n" : "") + "k" + i + ",1\n")
                .collect(joining("", "id,n\n", "")));
    List<Object> load =
        List.of(
            KAFKA.flags(topic),
            file,
            "--key-field",
            "id",
            "--load-id",
            topic,
            "--rejects",
            folder.resolve("rejects.jsonl"),
            "--max-rejects",
            1000);

    Invoked.run(load, "--load-topic", loads, "--plan").exits(2);
    Ended refused =
        Invoked.run(load, "--load-topic", loads).exits(2).says("topic " + loads + " allows 300");
    assertThat(KAFKA.uncommitted(topic)).isEmpty();

    String room =
        StringUtils.substringBetween(refused.err(), "room for ", " bytes").replace(",", "");
    String roomy = KAFKA.topic(1, Map.of("cleanup.policy", "compact", "max.message.bytes", room));
    Invoked.run(load, "--load-topic", roomy).commits();
  }

  @Test
  void aRecordThatIsLargerThanForeseenNamesItsTopicAndCommitsNothing() throws IOException {
    createTopics("max.message.bytes", 4000);
    feed.write("table", "a b");

    feed.run("table", "--load-topic", loads, "--set", "note=" + "n".repeat(4000))
        .exits(2)
        .says("topic " + loads + " allows 4,000", "max.message.bytes");

    assertThat(feed.keys()).isEmpty();
  }
}
