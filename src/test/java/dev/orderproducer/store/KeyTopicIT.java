package dev.orderproducer.store;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.CsvFeed;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The topic in which feeds keep the keys that they have sent. */
class KeyTopicIT {
  private static final Map<String, String> COMPACTED = Map.of("cleanup.policy", "compact");

  @TempDir Path folder;
  private final String loads = Kafka.unique("loads");
  private final String keys = loads + "-keys";
  private CsvFeed feed;

  @BeforeEach
  void newFeed() throws IOException {
    feed = new CsvFeed(folder, false, Map.of());
    feed.write("one", "a");
    feed.write("two", "b");
  }

  private Ended run(String names, Object... flags) {
    return feed.run(names, "--load-topic", loads, flags);
  }

  private static byte[] field(String text) {
    return ByteBuffer.allocate(4 + text.length())
        .putInt(text.length())
        .put(text.getBytes(UTF_8))
        .array();
  }

  @Test
  void itHoldsTheHashesThatTheDocsDescribe() throws Exception {
    run("one").exits(0).says("Created topic " + keys + ", compacted");

    MessageDigest key = MessageDigest.getInstance("SHA-256");
    Stream.of(field(feed.topic), field("a")).forEach(key::update);
    MessageDigest order = (MessageDigest) key.clone();
    Stream.of(field("{\"id\":\"a\",\"n\":\"1\"}"), new byte[4]).forEach(order::update);
    String token =
        Ended.parse(Kafka.text(KAFKA.records(loads).get(0).value())).get("keyToken").asText();
    assertThat(KAFKA.records(keys))
        .map(record -> Kafka.text(record.key()) + " " + HexFormat.of().formatHex(record.value()))
        .containsExactly(
            token
                + "/0 "
                + HexFormat.of().formatHex(key.digest(), 0, 16)
                + HexFormat.of().formatHex(order.digest(), 0, 8));
  }

  @Test
  void afterForgetTheSameIdSendsEverythingAgainAlthoughTheOldKeysAreStillThere()
      throws IOException {
    run("one two").exits(0);
    Invoked.run("forget", feed.id, "-b", KAFKA.bootstrap(), "--load-topic", loads).exits(0);
    assertThat(KAFKA.records(keys))
        .map(record -> record.value() == null)
        .containsExactly(false, false, true, true);

    run("two").exits(0);
    run("one two").exits(0);
    assertThat(feed.keys()).isEqualTo("a b b a");
  }

  @Test
  void missingKeysStopNewOrdersAndAreNeverCuredByForget() {
    run("one").exits(0);
    KAFKA.delete(keys);

    assertThat(run("one").exits(0).outcome()).isEqualTo("already-loaded");
    assertThat(run("one two").exits(1).says("lacks 1 of the 1 record", "Restore that topic").err())
        .doesNotContain("forget");
    KAFKA.create(keys, 1, COMPACTED);
    run("one two").exits(1).says("lacks 1 of the 1 record");
    assertThat(feed.keys()).isEqualTo("a");
  }

  @Test
  void aKeyTopicThatWouldForgetIsRefusedAndTakesNoOrders() {
    KAFKA.create(keys, 1, Map.of());

    run("one").exits(2).says("key topic " + keys, "cleanup.policy=delete");
    Invoked.run(KAFKA.flags(keys), "--order", "a=b", "--load-id", feed.id, "--load-topic", loads)
        .exits(2)
        .says("send orders to another");
    assertThat(KAFKA.written(feed.topic)).isZero();
  }
}
