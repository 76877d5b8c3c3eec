package dev.orderproducer.plan;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.CsvFeed;
import dev.orderproducer.testing.Invoked;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rejects that are mended where they stand. */
class MendsIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRejectMayBeMendedSplitOrDeletedAndTheMendsShareATransaction(boolean avro)
      throws IOException {
    CsvFeed feed = new CsvFeed(folder, avro, Map.of());
    Invoked.run(feed.load(feed.write("f", "a! b c! d! e f! g"), "--commit-every", 2)).exits(0);
    JsonNode result =
        Invoked.run(feed.load(feed.write("f", "a b c1 c2 d! e g h"), "--commit-every", 1))
            .exits(0)
            .json();
    assertThat(
            Stream.of("/committed", "/skipped", "/rejected", "/transactions/committed")
                .map(field -> result.at(field).asInt()))
        .containsExactly(4, 3, 1, 2);
    Invoked.run(feed.load(feed.write("f", "a b c1 c2 d e* g h")))
        .exits(2)
        .says("does not start with the same");
    Invoked.run(feed.load(feed.write("f", "a b x c1 c2 d e g h"))).exits(2);
    for (String outcome : List.of("committed", "already-loaded")) {
      assertThat(Invoked.run(feed.load(feed.write("f", "a b c1 c2 d e g h"))).exits(0).outcome())
          .isEqualTo(outcome);
    }
    assertThat(feed.keys()).isEqualTo("b e g a c1 c2 h d");
  }

  @Test
  void rejectsThatARaisedLimitLetsInAreSentOnce() throws IOException {
    CsvFeed feed = new CsvFeed(folder, false, Map.of("max.message.bytes", "500"));
    String large = "x".repeat(600);
    List<Object> load = feed.load(feed.write("f", "a 1" + large + " b 2" + large));
    Invoked.run(load).exits(0);
    ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, feed.topic);
    Await.result(
        KAFKA
            .admin()
            .incrementalAlterConfigs(
                Map.of(
                    topic,
                    List.of(
                        new AlterConfigOp(
                            new ConfigEntry("max.message.bytes", "5000"),
                            AlterConfigOp.OpType.SET))))
            .all());
    Await.until(
        "the topic's new limit",
        () ->
            Await.result(KAFKA.admin().describeConfigs(List.of(topic)).all())
                .get(topic)
                .get("max.message.bytes")
                .value()
                .equals("5000"));
    Invoked.run(load).exits(0);
    assertThat(Invoked.run(load).exits(0).outcome()).isEqualTo("already-loaded");
    assertThat(feed.keys().replace(large, "")).isEqualTo("a b 1 2");
  }

  @Test
  void underCompactionAMendNeverReplacesALaterOrder() throws IOException {
    CsvFeed feed = new CsvFeed(folder, false, Map.of("cleanup.policy", "compact"));
    Invoked.run(feed.load(feed.write("f", "a b! c! a! d b c"))).exits(0);
    for (String mended : List.of("a b c! a! d b c", "a b! c a! d b c")) {
      Invoked.run(feed.load(feed.write("f", mended))).exits(2).says("a later order with the key");
    }
    Invoked.run(feed.load(feed.write("f", "a b! c! a d b c"))).exits(0);
    assertThat(feed.keys()).isEqualTo("a d b c a");
  }

  @Test
  void withMoreThanAThousandPlacesAMendInPlaceIsRefused() throws IOException {
    CsvFeed feed = new CsvFeed(folder, true, Map.of());
    String rows = IntStream.range(0, 1001).mapToObj(i -> "r" + i + "! k" + i).collect(joining(" "));
    Invoked.run(feed.load(feed.write("f", rows), "--max-rejects", 2000)).exits(0);
    Invoked.run(feed.load(feed.write("f", rows + " z"), "--max-rejects", 2000)).exits(0);
    Invoked.run(feed.load(feed.write("f", rows.replace("r7!", "r7") + " z"), "--max-rejects", 2000))
        .exits(2)
        .says("delete the rows");
    assertThat(KAFKA.records(feed.topic)).hasSize(1002);
  }
}
