package dev.orderproducer.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.AuditedLoad;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.FaultyProxy;
import dev.orderproducer.testing.FaultyProxy.Request;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.LocalBroker;
import dev.orderproducer.testing.Ports;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Transaction protocol 1, where a commit that the network delays can end a later transaction. */
@Tag(Shared.OWN_BROKER)
class LateCommitIT {
  private static final int HIDDEN = Ports.free();
  private static final int PROXIED = Ports.free();
  private static LocalBroker broker;
  private static Kafka kafka;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws IOException {
    broker = LocalBroker.singleNode().withListener("PROXIED", "PLAINTEXT", HIDDEN, PROXIED).start();
    kafka = new Kafka(broker.bootstrap());
    kafka.useTransactionProtocol1();
  }

  @AfterAll
  static void stop() {
    kafka.close();
    broker.close();
  }

  @Test
  void aLateCommitCannotEndTheNextTransaction() throws IOException {
    AuditedLoad load = new AuditedLoad(kafka, folder, 300_000);
    AtomicInteger delivered = new AtomicInteger();
    try (FaultyProxy proxy = new FaultyProxy(PROXIED, HIDDEN)) {
      proxy.holdNextCommit();
      proxy.beforeRequest(
          request -> {
            if (request == Request.PRODUCE && kafka.written(load.topic) > 100_010) {
              delivered.addAndGet(proxy.deliverHeldCommits());
            }
          });
      load.ended(Invoked.run(load.nextRun(proxy.bootstrap(), 100_000)));
    }
    load.run(100_000).exits(0);
    assertThat(delivered).hasValue(1);
    load.assertEachOrderOnce();
  }

  @Test
  void aRivalBetweenTwoTransactionsStillFencesTheRun() throws IOException {
    AuditedLoad load = new AuditedLoad(kafka, folder, 300);
    try (FaultyProxy proxy = new FaultyProxy(PROXIED, HIDDEN)) {
      proxy.beforeNext(
          Request.COMMIT,
          () ->
              proxy.beforeNext(
                  Request.INIT,
                  () -> load.ended(Invoked.run(load.nextRun(kafka.bootstrap(), 100)))));
      Ended first = Invoked.run(load.nextRun(proxy.bootstrap(), 100));
      assertThat(first.exits(3).says("took over").json().get("committed").asInt()).isEqualTo(100);
    }
    assertThat(kafka.committed(load.topic)).hasSize(300).doesNotHaveDuplicates();
  }
}
