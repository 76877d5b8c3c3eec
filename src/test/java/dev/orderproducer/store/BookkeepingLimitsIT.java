package dev.orderproducer.store;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.CsvFeed;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

  @Test
  void aCheckpointThatCannotFitNamesItsTopicAndCommitsNothing() throws IOException {
    createTopics("max.message.bytes", 200);
    feed.write("table", "a b");

    feed.run("table", "--load-topic", loads)
        .exits(2)
        .says("topic " + loads + " allows 200", "max.message.bytes");

    assertThat(feed.keys()).isEmpty();
  }
}
