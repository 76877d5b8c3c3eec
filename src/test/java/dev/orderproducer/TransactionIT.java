package dev.orderproducer;

import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Transactions that end without a commit. */
class TransactionIT {
  private final String topic = KAFKA.topic();
  private final String id = Kafka.unique("id");

  private Invoked start(Object... flags) {
    return Invoked.start(KAFKA.flags(topic), "--transactional-id", id, flags);
  }

  @Test
  void anAbortOnPurposeIsSeenOnlyByUncommittedReaders() {
    assertThat(start("--abort").end().exits(0).out()).isEqualTo("Transaction aborted as asked\n");
    assertThat(KAFKA.committed(topic)).isEmpty();
    assertThat(KAFKA.uncommitted(topic)).containsExactly("order1=apple", "order2=banana");
  }

  @Test
  void aRivalWithTheSameIdIsNamed() {
    Invoked first = start("--hold", "2s").awaitText("Holding");
    KAFKA.producer(id, Duration.ofMinutes(1)).close();
    first
        .end()
        .exits(4)
        .says("took over the transactional id " + id, "--transactional-id", "To find out");
    assertThat(KAFKA.committed(topic)).isEmpty();
  }

  @Test
  void aTransactionThatOutlivesItsTimeoutIsNotBlamedOnARival() {
    Ended run = start("--transaction-timeout", "1s", "--hold", "1500ms").end();
    assertThat(run.exits(1).says("timeout of 1s", "--commit-every").err())
        .doesNotContain("Another producer");
    assertThat(KAFKA.committed(topic)).isEmpty();
  }

  @Test
  void aTimeoutAboveTheBrokersMaximumIsRefused() {
    start("--transaction-timeout", "20m").end().exits(2).says("transaction.max.timeout.ms of 15m");
    assertThat(KAFKA.written(topic)).isZero();
  }
}
