package dev.orderproducer.inspect;

import static dev.orderproducer.testing.Await.SHORT_TIMEOUT;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.SecondLane;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

@SecondLane
class ConsumeIT {
  private final String topic = KAFKA.topic();

  private Ended consume(Object... flags) {
    return Invoked.run("consume", KAFKA.flags(topic), flags);
  }

  private void produce(String order, Object... flags) {
    Invoked.run(KAFKA.flags(topic), "--order", order, flags).exits(0);
  }

  @Test
  void abortedOrdersAreShownOnlyWhenAskedFor() {
    assertThat(consume().exits(0).out()).isEmpty();
    produce("a=1");
    produce("b=2", "--abort");
    assertThat(consume("-X", "isolation.level=read_uncommitted").exits(0).lines())
        .containsExactly("a\t1");
    assertThat(consume("--isolation", "read_uncommitted").exits(0).lines())
        .containsExactly("a\t1", "b\t2");
  }

  @Test
  void aCommitIsNeverMissedStraightAfterIt() {
    try (var producer = KAFKA.producer(Kafka.unique("rounds"), Duration.ofMinutes(1))) {
      for (int round = 1; round <= 100; round++) {
        producer.beginTransaction();
        var unused = producer.send(new ProducerRecord<>(topic, "k", "v" + round));
        producer.commitTransaction();
        assertThat(consume().exits(0).lines()).hasSize(round).endsWith("k\tv" + round);
      }
    }
  }

  @Test
  void anOpenTransactionInTheWayIsNamed() {
    String id = Kafka.unique("open");
    produce("a=1");
    try (var open = KAFKA.openTransaction(id, topic, "b", "2")) {
      produce("c=3");
      assertThat(
              consume("--timeout", SHORT_TIMEOUT)
                  .exits(1)
                  .says(
                      "held back by the open transaction " + id,
                      "order-producer fence " + id + " -b " + KAFKA.bootstrap(),
                      "--until now")
                  .lines())
          .isEmpty();
      assertThat(
              consume("--timeout", SHORT_TIMEOUT, "--until", "now")
                  .exits(1)
                  .says("held back by the open transaction " + id)
                  .lines())
          .containsExactly("a\t1");
      Invoked waiting =
          Invoked.start("consume", KAFKA.flags(topic)).awaitText("for the open transaction " + id);
      open.commitTransaction();
      assertThat(waiting.end().exits(0).lines()).containsExactly("a\t1", "b\t2", "c\t3");
    }
  }

  @Test
  void expectWaitsWhileShortAndFailsOnAnyOtherCount() {
    produce("a=1");
    consume("--expect", 2, "--timeout", SHORT_TIMEOUT).exits(1).says("Expected 2 orders", "read 1");
    Invoked waiting = Invoked.start("consume", KAFKA.flags(topic), "--expect", 2).awaitText("a\t1");
    produce("b=2");
    assertThat(waiting.end().exits(0).lines()).containsExactly("a\t1", "b\t2");
    consume("--expect", 1).exits(1).says("read 2");
  }

  @Test
  void followPrintsNewOrdersUntilStopped() {
    produce("a=1");
    Invoked following = Invoked.start("consume", KAFKA.flags(topic), "--follow").awaitText("a\t1");
    produce("b=2");
    assertThat(following.awaitText("b\t2").stop().end().exits(130).lines())
        .containsExactly("a\t1", "b\t2");
  }

  private Map<TopicPartition, Long> offsets(String group) {
    return Await.result(
            KAFKA.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
        .entrySet()
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, e -> e.getValue().offset()));
  }

  @Test
  void aGroupGetsEachOrderOnceAndEndsWithNoLag() {
    String group = Kafka.unique("group");
    produce("a=1");
    assertThat(consume("--group", group).exits(0).lines()).containsExactly("a\t1");
    produce("b=2");
    assertThat(consume("--group", group).exits(0).lines()).containsExactly("b\t2");
    assertThat(offsets(group)).isEqualTo(KAFKA.highWatermarks(topic));
  }

  @Test
  void aGroupDoesNotMovePastWhatStdoutRefused() throws IOException {
    String group = Kafka.unique("group");
    produce("a=1");
    Launched.shell(
            "op \"$@\" | true; exit ${PIPESTATUS[0]}",
            "consume",
            KAFKA.flags(topic),
            "--group",
            group)
        .end()
        .exits(1)
        .says("stdout");
    assertThat(consume("--group", group).lines()).containsExactly("a\t1");
  }

  @Test
  void aGroupWithLiveMembersIsRefused() {
    String group = Kafka.unique("group");
    try (var member =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", KAFKA.bootstrap(), "group.id", group),
            new StringDeserializer(),
            new StringDeserializer())) {
      member.subscribe(List.of(topic));
      Await.until(
          "the member to join",
          () -> member.poll(Duration.ofMillis(20)).isEmpty() && !member.assignment().isEmpty());
      consume("--group", group).exits(2).says("live members");
    }
  }

  @Test
  void aMissingTopicIsNotCreated() {
    String typo = Kafka.unique("typo");
    Invoked.run("consume", KAFKA.flags(typo)).exits(2).says(typo + " does not exist");
    assertThat(KAFKA.exists(typo)).isFalse();
  }

  @Test
  void connectionFlagsWorkOnBothSidesOfTheCommand() {
    produce("a=1");
    Ended run =
        Invoked.run(
            "-X",
            "bootstrap.servers=" + KAFKA.bootstrap(),
            "-o",
            "json",
            "consume",
            "-t",
            topic,
            "-X",
            "client.id=mine",
            "--timeout",
            "5s");
    assertThat(run.exits(0).json().get("offset").asInt(-1)).isZero();
    Invoked.run("-t", topic, "consume").exits(2).says("--topic cannot stand before consume");
  }
}
