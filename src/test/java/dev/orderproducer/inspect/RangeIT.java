package dev.orderproducer.inspect;

import static dev.orderproducer.testing.Await.SHORT_TIMEOUT;
import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** {@code consume} with {@code --since}, {@code --until} and {@code --last}. */
class RangeIT {
  private static final Instant START = Instant.parse("2020-01-01T00:00:00Z");

  private final String topic = KAFKA.topic(3, Map.of("retention.ms", "-1"));

  /** Takes a partition and a second for each order, whose value is then "partition@second". */
  private void write(int... partitionsAndSeconds) {
    String envelopes =
        IntStream.range(0, partitionsAndSeconds.length / 2)
            .mapToObj(
                i ->
                    "{\"partition\":%d,\"timestamp\":%d,\"value\":\"%1$d@%3$d\"}\n"
                        .formatted(
                            partitionsAndSeconds[2 * i],
                            START.plusSeconds(partitionsAndSeconds[2 * i + 1]).toEpochMilli(),
                            partitionsAndSeconds[2 * i + 1]))
            .collect(joining());
    Invoked.pipe(
            envelopes,
            KAFKA.flags(topic),
            "-",
            "--format",
            "envelope",
            "--preserve",
            "partition,timestamp")
        .commits();
  }

  private List<String> consume(Object... flags) {
    return Invoked.run("consume", KAFKA.flags(topic), flags).exits(0).lines().stream()
        .map(String::strip)
        .toList();
  }

  @Test
  void aWindowGivesTheSameDumpAfterOlderOrdersHaveExpired() {
    write(0, 1, 0, 2, 2, 12, 0, 10, 1, 20, 0, 3, 1, 15, 0, 19);
    List<Object> window =
        List.of("--since", START.plusSeconds(10), "--until", "2020-01-01T02:00:20+02:00");
    assertThat(consume(window)).containsExactly("0@10", "0@19", "1@15", "2@12");
    List<String> dump = consume(window, "-o", "json");
    KAFKA.expire(topic, 2);
    assertThat(consume(window, "-o", "json")).isEqualTo(dump);
    assertThat(consume("--since", "48h")).isEmpty();
    assertThat(consume("--until", "2d")).hasSize(6);
  }

  @Test
  void sinceAndLastSeekInsteadOfReadingEverything() {
    write(IntStream.range(0, 20_000).flatMap(i -> IntStream.of(0, i)).toArray());
    for (List<Object> flags :
        List.of(
            List.<Object>of("--last", 2), List.<Object>of("--since", START.plusSeconds(19_998)))) {
      Counting.RECORDS.set(0);
      assertThat(consume(flags, "-X", "interceptor.classes=" + Counting.class.getName()))
          .containsExactly("0@19998", "0@19999");
      assertThat(Counting.RECORDS.get()).isBetween(2, 10);
    }
  }

  /** Counts what the consumer hands to the product. */
  public static final class Counting implements ConsumerInterceptor<byte[], byte[]> {
    static final AtomicInteger RECORDS = new AtomicInteger();

    @Override
    public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> records) {
      RECORDS.addAndGet(records.count());
      return records;
    }

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
  }

  @Test
  void lastFindsTheNewestBehindOlderAndAbortedOrders() {
    write(1, 90, 0, 99, 2, 90, 0, 90);
    write(IntStream.range(0, 30).flatMap(i -> IntStream.of(0, i)).toArray());
    Invoked.pipe("aborted\n".repeat(100), KAFKA.flags(topic), "-", "--abort").exits(0);
    assertThat(consume("--last", 3)).containsExactly("1@90", "2@90", "0@99");
    assertThat(consume("--last", 1, "--until", START.plusSeconds(20))).containsExactly("0@19");
    assertThat(consume("--last", 1000)).hasSize(34).startsWith("0@0").endsWith("0@99");
  }

  @Test
  void followingFromNowOrFromTheLastShowsNothingOlder() {
    write(0, 1, 1, 2);
    Invoked fromLast =
        Invoked.start("consume", KAFKA.flags(topic), "--follow", "--last", 1).awaitText("1@2");
    Invoked fromNow = Invoked.start("consume", KAFKA.flags(topic), "--follow", "--since", "now");
    Await.until(
        "a new order to be seen",
        () -> {
          write(2, 0);
          return fromNow.hasPrinted("2@0");
        });
    assertThat(fromNow.stop().end().exits(130).lines()).containsOnly("\t2@0");
    assertThat(fromLast.awaitText("2@0").stop().end().lines())
        .startsWith("\t1@2")
        .containsOnly("\t1@2", "\t2@0");
  }

  @Test
  void partitionsArePrintedOneAfterAnother() {
    String lines =
        IntStream.range(0, 30_000)
            .mapToObj(i -> i + ":" + "x".repeat(500) + "\n")
            .collect(joining());
    Invoked.pipe(lines, KAFKA.flags(topic), "-", "--key-separator", ":").commits();
    assertThat(consume("-o", "json"))
        .hasSize(30_000)
        .map(line -> line.substring(0, line.indexOf("offset")))
        .isSorted();
  }

  @Test
  void expectWaitsForATopicThatDoesNotExistYet() {
    String later = Kafka.unique("later");
    Invoked.run("consume", KAFKA.flags(later), "--expect", 1, "--timeout", SHORT_TIMEOUT)
        .exits(1)
        .says("did not appear");
    Invoked waiting =
        Invoked.start("consume", KAFKA.flags(later), "--expect", 1).awaitText("to be created");
    Invoked.run(KAFKA.flags(later), "--order", "a=1", "--create-topic").commits();
    assertThat(waiting.end().exits(0).lines()).containsExactly("a\t1");
  }

  @Test
  void keysAndHeadersChooseRecordsBeforeTheyAreCounted() {
    String own = KAFKA.topic();
    REGISTRY.register(own + "-key", "AVRO", "\"string\"");
    List<Object> flags = List.of(KAFKA.flags(own), "-X", "schema.registry.url=" + REGISTRY.url);
    Invoked.run(
            flags, "--order", "a=1", "--order", "b=2", "--order", "c=3", "-H", "x=1", "-H", "y=2")
        .commits();
    Invoked.run(flags, "--order", "a=4", "--order", "d\te=5", "-H", "x=1").commits();
    assertThat(
            Invoked.run("consume", flags, "--key", "a", "--key", "c", "--expect", 3)
                .exits(0)
                .lines())
        .containsExactly("a\t1", "c\t3", "a\t4");
    assertThat(
            Invoked.run("consume", flags, "--header", "x=1", "--header", "y=2", "--last", 1)
                .exits(0)
                .lines())
        .containsExactly("c\t3");
    assertThat(Invoked.run("consume", flags, "--key", "d\\te").exits(0).lines())
        .containsExactly("d\\te\t5");
    Invoked.run("consume", flags, "--key", "a", "--group", own).exits(2);

    long fourth = KAFKA.records(own).get(3).timestamp();
    for (String since :
        List.of("" + fourth, Instant.ofEpochMilli(fourth).toString().replace("Z", "+0000"))) {
      assertThat(Invoked.run("consume", flags, "--since", since).exits(0).lines())
          .containsExactly("a\t4", "d\\te\t5");
    }
    Invoked.run("consume", flags, "--since", fourth / 1000).exits(2).says("milliseconds");
  }
}
