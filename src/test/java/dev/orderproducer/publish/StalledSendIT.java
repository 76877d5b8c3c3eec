package dev.orderproducer.publish;

import static dev.orderproducer.testing.Await.SHORT_TIMEOUT;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.FaultyProxy;
import dev.orderproducer.testing.FaultyProxy.Request;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.SecondLane;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A cluster that takes orders too slowly, or not at all. */
@Tag(Shared.OWN_BROKER)
@SecondLane
class StalledSendIT {
  private static final int SLOW = 50_000;

  @TempDir Path folder;
  private final String topic = KAFKA.topic();

  private List<Object> file(int kilobytes) throws IOException {
    String padding = "x".repeat(990);
    Path file =
        Files.write(
            folder.resolve(kilobytes + ".txt"),
            IntStream.range(0, kilobytes).mapToObj(i -> i + ":" + padding).toList());
    return List.of(file, "--key-separator", ":");
  }

  @Test
  void aTransactionTimeoutThatCannotSufficeIsNamed() throws IOException {
    try (FaultyProxy proxy = Shared.secondProxy()) {
      proxy.limit(SLOW);
      Invoked.run(
              "-b",
              proxy.bootstrap(),
              "-t",
              topic,
              file(3000),
              "--transaction-timeout",
              SHORT_TIMEOUT)
          .exits(1)
          .says(
              "outlived its timeout of " + SHORT_TIMEOUT,
              "--transaction-timeout",
              "--commit-every");
    }
    assertThat(KAFKA.committed(topic)).isEmpty();
  }

  @Test
  void noRequestReachesAMillionBytes() throws IOException {
    String wide = KAFKA.topic(6, Map.of());
    try (FaultyProxy proxy = Shared.secondProxy()) {
      Invoked.run("-b", proxy.bootstrap(), "-t", wide, file(20_000)).commits();
      Invoked.run("-b", proxy.bootstrap(), "-t", topic, file(20_000)).commits();
      assertThat(proxy.largestRequest()).isBetween(500_000, 999_999);
    }
  }

  /** A buffer of one batch, so that send blocks as soon as the broker stops answering. */
  private Invoked blockedInSend(FaultyProxy proxy, String timeout) throws IOException {
    proxy.loseReplies(Request.PRODUCE, FaultyProxy.ALWAYS);
    return Invoked.start(
        "-b",
        proxy.bootstrap(),
        "-t",
        topic,
        file(100),
        "--timeout",
        timeout,
        "-X",
        "buffer.memory=16384",
        "-X",
        "max.block.ms=600000",
        "--transaction-timeout",
        "10m");
  }

  @Test
  void aBlockedSendEndsByTheTimeoutFlagInOurOwnWords() throws IOException {
    try (FaultyProxy proxy = Shared.secondProxy()) {
      assertThat(
              blockedInSend(proxy, SHORT_TIMEOUT)
                  .end()
                  .exits(1)
                  .says("Waited " + SHORT_TIMEOUT + " for Kafka to accept")
                  .err())
          .doesNotContain("Poolable");
    }
  }

  @Test
  void aBlockedSendHeedsASignal() throws IOException {
    try (FaultyProxy proxy = Shared.secondProxy()) {
      Invoked run = blockedInSend(proxy, "10m");
      Await.until("a repeated send", () -> proxy.seen(Request.PRODUCE) > 2);
      run.stop().awaitText("Waiting for Kafka to confirm the abort");
      proxy.loseReplies(Request.PRODUCE, 0);
      run.end().exits(130);
    }
    assertThat(KAFKA.committed(topic)).isEmpty();
  }

  @Test
  void aTopicThatIsDeletedUnderARunIsNamed() throws IOException {
    try (FaultyProxy proxy = Shared.secondProxy()) {
      proxy.beforeNext(Request.PRODUCE, () -> KAFKA.delete(topic));
      Invoked.run("-b", proxy.bootstrap(), "-t", topic, file(300), "--timeout", SHORT_TIMEOUT)
          .exits(1)
          .says("Topic " + topic + " was deleted");
    }
  }
}
