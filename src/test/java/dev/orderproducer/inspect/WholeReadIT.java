package dev.orderproducer.inspect;

import static dev.orderproducer.testing.Await.SHORT_TIMEOUT;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.FaultyProxy;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.SecondLane;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** That {@code consume} exits 0 only with whole transactions, and with nothing missing. */
@SecondLane
class WholeReadIT {
  private final String topic = KAFKA.topic();

  private void send(Producer<String, String> producer, String to, int count) {
    for (int i = 0; i < count; i++) {
      var unused = producer.send(new ProducerRecord<>(to, "k" + i, "v"));
    }
    producer.flush();
  }

  @Test
  void aTransactionThatIsHalfWrittenAtTheStartIsPrintedWhole() {
    String wide = KAFKA.topic(3, Map.of());
    try (var producer = KAFKA.producer(Kafka.unique("half"), Duration.ofMinutes(1))) {
      producer.beginTransaction();
      send(producer, wide, 2000);
      Invoked whole = Invoked.start("consume", KAFKA.flags(wide));
      Invoked cut = Invoked.start("consume", KAFKA.flags(wide), "--until", "now");
      whole.awaitText("for the open transaction");
      cut.awaitText("for the open transaction");
      send(producer, wide, 3000);
      producer.commitTransaction();
      assertThat(whole.end().exits(0).lines()).hasSize(5000);
      assertThat(cut.end().exits(0).lines()).hasSize(2000);
    }
  }

  @Test
  void noReadBesideABusyWriterSplitsATransaction() {
    String wide = KAFKA.topic(3, Map.of());
    AtomicBoolean done = new AtomicBoolean();
    Future<?> writer =
        Await.inBackground(
            () -> {
              try (var producer = KAFKA.producer(Kafka.unique("busy"), Duration.ofMinutes(1))) {
                while (!done.get()) {
                  producer.beginTransaction();
                  send(producer, wide, 3);
                  send(producer, wide, 4);
                  producer.commitTransaction();
                  Thread.sleep(30);
                }
              }
              return null;
            });
    try {
      for (int round = 0; round < 25; round++) {
        assertThat(Invoked.run("consume", KAFKA.flags(wide)).exits(0).lines().size() % 7).isZero();
      }
    } finally {
      done.set(true);
    }
    Await.result(writer);
  }

  @Test
  void aTopicThatIsBusyWithPlainWritesIsReadAtOnce() {
    Invoked.run(KAFKA.flags(topic), "--order", "a=1").commits();
    AtomicBoolean done = new AtomicBoolean();
    Future<?> writer =
        Await.inBackground(
            () -> {
              try (var producer = KAFKA.plainProducer()) {
                while (!done.get()) {
                  var unused = producer.send(new ProducerRecord<>(topic, "k", "v"));
                  LockSupport.parkNanos(20_000);
                }
              }
              return null;
            });
    try {
      Await.until("plain writes", () -> KAFKA.written(topic) > 1000);
      Ended run = Invoked.run("consume", KAFKA.flags(topic)).exits(0);
      assertThat(run.lines()).startsWith("a\t1").hasSizeGreaterThan(990);
      assertThat(run.err()).doesNotContain("Waiting");
    } finally {
      done.set(true);
    }
    Await.result(writer);
  }

  @Test
  void aRoundOfExpectNeverCountsPartOfATransaction() {
    Invoked.run(KAFKA.flags(topic), "--order", "a=1").commits();
    Invoked waiting = Invoked.start("consume", KAFKA.flags(topic), "--expect", 2).awaitText("a\t1");
    try (var open = KAFKA.openTransaction(Kafka.unique("half"), topic, "b", "2")) {
      waiting.awaitText("for the open transaction");
      send(open, topic, 1);
      open.commitTransaction();
    }
    waiting.end().exits(1).says("Expected 2 orders", "read 3");
  }

  @Test
  void offsetsThatExpiredAheadOfAGroupAreNamed() {
    String group = Kafka.unique("group");
    String ten = "v\n".repeat(10);
    Invoked.pipe(ten, KAFKA.flags(topic), "-").commits();
    Invoked.run("consume", KAFKA.flags(topic), "--group", group).exits(0);
    Invoked.pipe(ten, KAFKA.flags(topic), "-").commits();
    Invoked.pipe("left\n", KAFKA.flags(topic), "-").commits();
    KAFKA.expire(topic, 22);
    String lost = "offsets 11 to 21 of " + topic + "-0";
    assertThat(Invoked.run("status", KAFKA.flags(topic), "--group", group).exits(0).out())
        .contains(lost);
    assertThat(
            Invoked.run("status", KAFKA.flags(topic), "--group", group, "-o", "json")
                .json()
                .at("/partitions/0/lost")
                .asInt())
        .isEqualTo(11);
    assertThat(
            Invoked.run("consume", KAFKA.flags(topic), "--group", group)
                .exits(1)
                .says(lost)
                .lines())
        .containsExactly("\tleft");
    assertThat(Invoked.run("consume", KAFKA.flags(topic), "--group", group).exits(0).out())
        .isEmpty();
  }

  @Test
  void aGroupPastTheEndOfTheLogIsNotTakenToBeUpToDate() {
    String group = Kafka.unique("group");
    Invoked.run(KAFKA.flags(topic), "--order", "a=1").commits();
    Await.result(
        KAFKA
            .admin()
            .alterConsumerGroupOffsets(
                group, Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(500)))
            .all());
    assertThat(
            Invoked.run("consume", KAFKA.flags(topic), "--group", group)
                .exits(1)
                .says("offset 500")
                .lines())
        .containsExactly("a\t1");
  }

  /** A run whose stdout nobody drains. */
  private Process startConsume(String... flags) throws IOException {
    return Launched.command(
            Launched.JAVA, "-jar", Launched.JAR, "consume", KAFKA.flags(topic), List.of(flags))
        .start();
  }

  @Test
  void retentionThatPassesASlowReadIsNamed() throws IOException {
    Invoked.pipe(("x".repeat(999) + "\n").repeat(20_000), KAFKA.flags(topic), "-").commits();
    Process read =
        startConsume("-X", "fetch.max.bytes=100000", "-X", "max.partition.fetch.bytes=100000");
    // Nobody reads on, so the run blocks on its stdout.
    assertThat(read.getInputStream().read()).isEqualTo('\t');
    KAFKA.expire(topic, 19_990);
    assertThat(new Launched(read).end().exits(1).says("to 19989 of " + topic + "-0").lines())
        .hasSizeBetween(10, 19_000);
  }

  @Test
  void theWaitOfExpectStartsAfterTheFirstRead() throws Exception {
    Invoked.pipe(("x".repeat(999) + "\n").repeat(1000), KAFKA.flags(topic), "-").commits();
    Process read = startConsume("--expect", "1001", "--timeout", SHORT_TIMEOUT);
    assertThat(read.getInputStream().read()).isEqualTo('\t');
    Invoked.pipe("last\n", KAFKA.flags(topic), "-").commits();
    // The first read is blocked on its stdout for longer than the timeout.
    Thread.sleep(Duration.parse("PT" + SHORT_TIMEOUT).plusMillis(100).toMillis());
    new Launched(read).end().exits(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--isolation=read_committed", "--until=now"})
  void onlyAWriterThatStandsStillMayBeFencedAndTheCostIsNamed(String read) {
    String id = Kafka.unique("writer");
    AtomicBoolean done = new AtomicBoolean();
    try (var open = KAFKA.openTransaction(id, topic, "a", "1")) {
      Future<?> writer =
          Await.inBackground(
              () -> {
                while (!done.get()) {
                  send(open, topic, 1);
                  Thread.sleep(30);
                }
                return null;
              });
      Ended busy = Invoked.run("consume", KAFKA.flags(topic), read, "--timeout", SHORT_TIMEOUT);
      done.set(true);
      Await.result(writer);
      assertThat(busy.exits(1).says(id, "still at work").err()).doesNotContain("fence");
      Invoked.run("consume", KAFKA.flags(topic), read, "--timeout", SHORT_TIMEOUT)
          .exits(1)
          .says("order-producer fence " + id, "a writer that is still alive");
      open.abortTransaction();
    }
  }

  @Test
  @Tag(Shared.OWN_BROKER)
  void aClusterThatShowsNoCoordinatorEpochsSplitsNoTransaction() throws IOException {
    try (FaultyProxy proxy = Shared.secondProxy();
        var plain = KAFKA.plainProducer();
        var producer = KAFKA.producer(Kafka.unique("brief"), Duration.ofMinutes(1))) {
      proxy.hideCoordinatorEpochs();
      AtomicInteger looks = new AtomicInteger();
      // The transaction begins after the second look at the producers, and ends before the third.
      proxy.beforeRequest(
          request -> {
            if (request == FaultyProxy.Request.OFFSETS && looks.get() == 0) {
              Await.result(plain.send(new ProducerRecord<>(topic, "plain")));
            } else if (request == FaultyProxy.Request.OFFSETS && looks.get() == 2) {
              producer.beginTransaction();
              send(producer, topic, 1);
            } else if (request == FaultyProxy.Request.PRODUCERS && looks.incrementAndGet() == 3) {
              send(producer, topic, 1);
              producer.commitTransaction();
              var unused = KAFKA.records(topic);
            }
          });
      assertThat(Invoked.run("consume", "-b", proxy.bootstrap(), "-t", topic).exits(0).lines())
          .filteredOn(line -> line.startsWith("k"))
          .hasSize(2);
    }
  }
}
