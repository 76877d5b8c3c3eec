package dev.orderproducer;

import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.FaultyProxy;
import dev.orderproducer.testing.FaultyProxy.Request;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A cluster that is slow, which is no failure, and one that has stopped taking orders. */
@Tag(Shared.OWN_BROKER)
class SlowLinkIT {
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

  private static List<String> underQuota() {
    String client = Kafka.unique("slow");
    Await.result(
        KAFKA
            .admin()
            .alterClientQuotas(
                List.of(
                    new ClientQuotaAlteration(
                        new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, client)),
                        List.of(
                            new ClientQuotaAlteration.Op("producer_byte_rate", (double) SLOW)))))
            .all());
    return List.of("-X", "client.id=" + client);
  }

  /** The three share their minute of waiting. */
  @Test
  void threeMegabytesCommitOverASlowLinkAndUnderAQuotaAsDoesOneHugeOrder() throws IOException {
    List<String> quota = underQuota();
    String throttled = KAFKA.topic();
    String huge = KAFKA.topic();
    List<Object> file = file(3000);
    try (FaultyProxy proxy = Shared.proxy()) {
      proxy.limit(SLOW);
      List.of(
              Invoked.start("-b", proxy.bootstrap(), "-t", topic, file),
              Invoked.start(KAFKA.flags(throttled), quota, file),
              Invoked.start(
                  "-b", proxy.bootstrap(), "-t", huge, "--order", "0=" + "x".repeat(1_000_000)))
          .forEach(run -> run.end().commits());
    }
    assertThat(Stream.of(topic, throttled, huge).map(KAFKA::countInSequence))
        .containsExactly(3000L, 3000L, 1L);
  }

  @Test
  void aTransactionTimeoutThatCannotSufficeIsNamed() throws IOException {
    try (FaultyProxy proxy = Shared.proxy()) {
      proxy.limit(SLOW);
      Invoked.run("-b", proxy.bootstrap(), "-t", topic, file(3000), "--transaction-timeout", "3s")
          .exits(1)
          .says("outlived its timeout of 3s", "--transaction-timeout", "--commit-every");
    }
    assertThat(KAFKA.committed(topic)).isEmpty();
  }

  @Test
  void noRequestReachesAMillionBytes() throws IOException {
    String wide = KAFKA.topic(6, Map.of());
    try (FaultyProxy proxy = Shared.proxy()) {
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
    try (FaultyProxy proxy = Shared.proxy()) {
      assertThat(
              blockedInSend(proxy, "1s").end().exits(1).says("Waited 1s for Kafka to accept").err())
          .doesNotContain("Poolable");
    }
  }

  @Test
  void aBlockedSendHeedsASignal() throws IOException {
    try (FaultyProxy proxy = Shared.proxy()) {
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
    try (FaultyProxy proxy = Shared.proxy()) {
      proxy.beforeNext(Request.PRODUCE, () -> KAFKA.delete(topic));
      Invoked.run("-b", proxy.bootstrap(), "-t", topic, file(300), "--timeout", "2s")
          .exits(1)
          .says("Topic " + topic + " was deleted");
    }
  }
}
