package dev.orderproducer.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.Ledger;
import dev.orderproducer.testing.LocalBroker;
import dev.orderproducer.testing.SecondLane;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A broker that dies or freezes under a load. */
@Tag(Shared.OWN_BROKER)
@SecondLane
class BrokerFailureIT {
  private static LocalBroker broker;
  private static Kafka kafka;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws IOException {
    broker =
        LocalBroker.singleNode()
            .with("broker.session.timeout.ms", "3000")
            .with("broker.heartbeat.interval.ms", "300")
            .with("transaction.max.timeout.ms", "50000")
            .start();
    kafka = new Kafka(broker.bootstrap());
    // A broker's first transaction creates its log of transactions, which a short timeout may not
    // cover.
    Invoked.run(kafka.flags(kafka.topic()), "--sample", "--transaction-timeout", "10s").commits();
  }

  @AfterAll
  static void stop() {
    kafka.close();
    broker.close();
  }

  @Test
  void aLoadOutlastsARestartOfItsBroker() throws IOException {
    Ledger load = new Ledger(kafka, folder, 20_000);
    Invoked run = Invoked.start(load.nextRun(broker.bootstrap(), 200), "--timeout", "60s");
    Await.until("progress", () -> kafka.written(load.topic) > 1000);
    broker.kill();
    broker.start();
    // On transaction protocol 1, the kill may meet the run as it raises its epoch after a commit.
    assertThat(load.ended(run.end()).err())
        .containsPattern("Waiting for (Kafka to|the transaction coordinator)");
    load.run(5000).exits(0);
    load.assertEachOrderOnce();
  }

  @Test
  void aRunEndsByItsDeadlineWhileItsBrokerIsFrozen() throws IOException {
    Ledger load = new Ledger(kafka, folder, 20_000);
    Launched run =
        Launched.jar(
            load.nextRun(broker.bootstrap(), 100),
            "--timeout",
            "3s",
            "--transaction-timeout",
            "5s");
    Await.until("progress", () -> kafka.written(load.topic) > 1000);
    broker.signal("STOP");

    try {
      assertThat(load.ended(run.end()).says("Waited").exit()).isIn(3, 4);

    } finally {
      broker.signal("CONT");
    }
    load.run(5000, "--timeout", "60s").exits(0);
    load.assertEachOrderOnce();
  }

  @Test
  void aDefaultTimeoutAboveTheBrokersMaximumIsLowered() {
    String topic = kafka.topic();
    Invoked.run(kafka.flags(topic), "--sample").commits();
    assertThat(
            Await.result(
                    kafka
                        .admin()
                        .describeTransactions(List.of("order-producer-1"))
                        .description("order-producer-1"))
                .transactionTimeoutMs())
        .isEqualTo(50_000);
  }
}
