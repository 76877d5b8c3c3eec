package dev.orderproducer.publish;

import static dev.orderproducer.testing.Await.SHORT_TIMEOUT;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.FaultyProxy;
import dev.orderproducer.testing.FaultyProxy.Request;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Transactions that end without a commit. */
class TransactionIT {
  private final String topic = KAFKA.topic();
  private final String id = Kafka.unique("id");

  private Invoked start(Object... flags) {
    return Invoked.start(KAFKA.flags(topic), "--sample", "--transactional-id", id, flags);
  }

  @Test
  void anAbortOnPurposeIsSeenOnlyByUncommittedReaders() {
    assertThat(start("--abort").end().exits(0).out()).isEqualTo("Transaction aborted as asked\n");
    assertThat(KAFKA.committed(topic)).isEmpty();
    assertThat(KAFKA.uncommitted(topic)).containsExactly("order1=apple", "order2=banana");
  }

  @Test
  void aRivalWithTheSameIdIsNamed() {
    Invoked first =
        Invoked.pausedBeforeCommit(KAFKA.flags(topic), "--sample", "--transactional-id", id);
    KAFKA.producer(id, Duration.ofMinutes(1)).close();
    first
        .resume()
        .end()
        .exits(1)
        .says("took over the transactional id " + id, "--transactional-id", "committed nothing");
    assertThat(KAFKA.committed(topic)).isEmpty();
  }

  @Test
  @Tag(Shared.OWN_BROKER)
  void aTransactionThatOutlivesItsTimeoutIsNotBlamedOnARival() throws IOException {
    try (FaultyProxy proxy = Shared.proxy()) {
      // Every copy of the commit arrives only once the broker has aborted the transaction.
      proxy.beforeRequest(
          request -> {
            if (request == Request.COMMIT) {
              Await.until("the abort's marker", () -> KAFKA.written(topic) == 2);
            }
          });
      Ended run =
          Invoked.run(
              "-b",
              proxy.bootstrap(),
              "-t",
              topic,
              "--order",
              "a=1",
              "--transaction-timeout",
              SHORT_TIMEOUT);
      assertThat(run.exits(1).says("timeout of " + SHORT_TIMEOUT, "--commit-every").err())
          .doesNotContain("Another producer");
    }
    assertThat(KAFKA.committed(topic)).isEmpty();
  }

  @Test
  void aHoldThatTheTimeoutDoomsIsRefused() {
    start("--hold", "20m").end().exits(2).says("--hold", "15m");
    start("--transaction-timeout", "1s", "--hold", "1500ms").end().exits(2).says("--hold", "1s");
    assertThat(KAFKA.written(topic)).isZero();
  }

  @Test
  void aTimeoutAboveTheBrokersMaximumIsRefused() {
    start("--transaction-timeout", "20m").end().exits(2).says("transaction.max.timeout.ms of 15m");
    assertThat(KAFKA.written(topic)).isZero();
  }
}
