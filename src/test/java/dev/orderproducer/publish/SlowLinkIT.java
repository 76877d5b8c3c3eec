package dev.orderproducer.publish;

import static dev.orderproducer.testing.Await.SHORT_TIMEOUT;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.FaultyProxy;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.SecondLane;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A slow cluster is no failure. This is a minute of waiting, so it runs beside the other tests. */
@Tag(Shared.OWN_BROKER)
@SecondLane
class SlowLinkIT {
  private static final int BYTES_PER_SECOND = 50_000;

  private static List<String> underQuota(String quota) {
    String client = Kafka.unique("slow");
    Await.result(
        KAFKA
            .admin()
            .alterClientQuotas(
                List.of(
                    new ClientQuotaAlteration(
                        new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, client)),
                        List.of(new ClientQuotaAlteration.Op(quota, (double) BYTES_PER_SECOND)))))
            .all());
    return List.of("-X", "client.id=" + client);
  }

  @Test
  void threeMegabytesCommitOverASlowLinkAndUnderAQuotaAsDoesOneHugeOrder(@TempDir Path folder)
      throws IOException {
    List<String> quota = underQuota("producer_byte_rate");
    String slow = KAFKA.topic();
    String throttled = KAFKA.topic();
    String huge = KAFKA.topic();
    Path file =
        Files.write(
            folder.resolve("orders.txt"),
            IntStream.range(0, 3000).mapToObj(i -> i + ":" + "x".repeat(995)).toList());
    try (FaultyProxy proxy = Shared.secondProxy()) {
      proxy.limit(BYTES_PER_SECOND);
      List.of(
              Invoked.start("-b", proxy.bootstrap(), "-t", slow, file, "--key-separator", ":"),
              Invoked.start(KAFKA.flags(throttled), quota, file, "--key-separator", ":"),
              Invoked.start(
                  "-b", proxy.bootstrap(), "-t", huge, "--order", "0=" + "x".repeat(1_000_000)))
          .forEach(run -> run.end().commits());
    }
    assertThat(Stream.of(slow, throttled, huge).map(KAFKA::countInSequence))
        .containsExactly(3000L, 3000L, 1L);
  }

  /** Six partitions, each with 80 records of 10 KB, in batches of the given size. */
  private static String topicOfLargeRecords(String valuePrefix, int batchBytes) {
    String topic = KAFKA.topic(6, Map.of());
    KAFKA.write(
        IntStream.range(0, 480)
            .mapToObj(
                i ->
                    new ProducerRecord<>(
                        topic,
                        ("k" + i).getBytes(UTF_8),
                        (valuePrefix + "x".repeat(10_000)).getBytes(UTF_8)))
            .toList(),
        Map.of("batch.size", batchBytes, "linger.ms", 500));
    return topic;
  }

  @Test
  void theLookAtLargeRecordsFetchesLittleOverASlowLinkAndUnderAReadQuota() throws IOException {
    String topic = topicOfLargeRecords("", 16_384);
    try (FaultyProxy proxy = Shared.secondProxy()) {
      proxy.limitReplies(BYTES_PER_SECOND);
      Invoked.run("-b", proxy.bootstrap(), "-t", topic, "--order", "a=b").commits();
      assertThat(proxy.fetchedBytes()).isBetween(60_000L, 500_000L);
    }
    Invoked.run(KAFKA.flags(topic), underQuota("consumer_byte_rate"), "--order", "a=b").commits();
    assertThat(KAFKA.records(topic)).hasSize(482);
  }

  @Test
  void aBatchThatTakesLongerThanTheTimeoutToArriveIsWaitedForAndJudged() throws IOException {
    String topic = topicOfLargeRecords("\0\0\0\0\7", 900_000);
    try (FaultyProxy proxy = Shared.secondProxy()) {
      proxy.limitReplies(BYTES_PER_SECOND);
      Invoked.run(
              "-b", proxy.bootstrap(), "-t", topic, "--order", "a=b", "--timeout", SHORT_TIMEOUT)
          .exits(2)
          .says("arrive slowly", "has a schema");
    }
  }
}
