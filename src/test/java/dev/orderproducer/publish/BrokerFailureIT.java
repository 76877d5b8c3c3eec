package dev.orderproducer.publish;

import static dev.orderproducer.testing.Await.SHORT_TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.AuditedLoad;
import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.FaultyProxy;
import dev.orderproducer.testing.FaultyProxy.Request;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.LocalBroker;
import dev.orderproducer.testing.Ports;
import dev.orderproducer.testing.SecondLane;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A broker that dies or freezes under a load. */
@Tag(Shared.OWN_BROKER)
@SecondLane
class BrokerFailureIT {
  private static final int BEHIND_PROXY = Ports.free();
  private static final int PROXY = Ports.free();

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
            .withListener("PROXIED", "PLAINTEXT", BEHIND_PROXY, PROXY)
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

  @ParameterizedTest
  @CsvSource({
    "PRODUCE, Kafka to accept the orders",
    "TOPICS, Kafka at localhost",
    "COMMIT, Kafka to confirm the commit"
  })
  void aLoadOutlastsARestartOfItsBroker(Request step, String awaited) throws IOException {
    AuditedLoad load = new AuditedLoad(kafka, folder, 2000);
    try (FaultyProxy proxy = new FaultyProxy(PROXY, BEHIND_PROXY)) {
      atStepOfThirdTransaction(proxy, step, broker::kill);
      Invoked run = Invoked.start(load.nextRun(proxy.bootstrap(), 200), "--timeout", "60s");
      try {
        run.awaitText("Waiting for " + awaited);
      } finally {
        broker.kill();
        broker.start();
      }
      load.ended(run.end()).exits(0);
    }
    load.assertEachOrderOnce();
  }

  @ParameterizedTest
  @CsvSource({"PRODUCE, 3", "COMMIT, 4"})
  void aRunEndsByItsDeadlineWhileItsBrokerIsFrozen(Request step, int exit) throws IOException {
    AuditedLoad load = new AuditedLoad(kafka, folder, 2000);
    try (FaultyProxy proxy = new FaultyProxy(PROXY, BEHIND_PROXY)) {
      atStepOfThirdTransaction(proxy, step, BrokerFailureIT::freeze);
      Launched run =
          Launched.jar(
              load.nextRun(proxy.bootstrap(), 100),
              "--timeout",
              SHORT_TIMEOUT,
              "--transaction-timeout",
              "10s");
      load.ended(run.end()).exits(exit).says("Waited");
    } finally {
      broker.signal("CONT");
    }
    load.run(5000, "--timeout", "60s").exits(0);
    load.assertEachOrderOnce();
  }

  /** What a run waits for, and how it ends, depends on the step that a fault meets. */
  private static void atStepOfThirdTransaction(FaultyProxy proxy, Request step, Runnable fault) {
    AtomicBoolean due = new AtomicBoolean(true);
    int commits = step == Request.COMMIT ? 3 : 2;
    proxy.beforeRequest(
        request -> {
          if (request == step && proxy.seen(Request.COMMIT) >= commits && due.getAndSet(false)) {
            fault.run();
          }
        });
  }

  private static void freeze() {
    try {
      broker.signal("STOP");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
