package dev.orderproducer.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.cluster.ClientLog;
import dev.orderproducer.cluster.ClientSettings;
import dev.orderproducer.cluster.Cluster;
import dev.orderproducer.cluster.Stop;
import dev.orderproducer.cluster.Waiter;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Place;
import dev.orderproducer.testing.Ports;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A client that throws at each step in turn. {@code TransactionIT} has the faults of a network. */
class DeliveryTest {
  private static final OrderSource ORDERS =
      sink -> {
        for (int i = 1; i <= 3; i++) {
          sink.order(new Order("orders", null, new byte[] {(byte) i}), new Place("test", i));
        }
      };

  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final Map<String, Queue<RuntimeException>> faults = new HashMap<>();
  private final Tally tally = new Tally();
  private final Stop stop = new Stop();
  private RuntimeException answerToSends;

  private final MockProducer<byte[], byte[]> producer =
      new MockProducer<>(false, null, new ByteArraySerializer(), new ByteArraySerializer()) {
        @Override
        public void beginTransaction() {
          step("begin");
          super.beginTransaction();
        }

        @Override
        public synchronized Future<RecordMetadata> send(
            ProducerRecord<byte[], byte[]> record, Callback callback) {
          step("send");
          return super.send(record, callback);
        }

        @Override
        public synchronized void flush() {
          step("flush");
          errorNext(answerToSends);
          super.flush();
        }

        @Override
        public void commitTransaction() {
          step("commit");
        }

        @Override
        public void abortTransaction() {
          step("abort");
        }
      };

  private void step(String name) {
    calls.add(name);
    RuntimeException fault = faults.getOrDefault(name, new ArrayDeque<>()).poll();
    if (fault != null) {
      throw fault;
    }
  }

  private void fail(String step, RuntimeException... times) {
    faults.put(step, new ArrayDeque<>(List.of(times)));
  }

  private Outcome deliver(OrderSource source) {
    Waiter waiter = new Waiter(Duration.ofSeconds(2), stop, note -> {});
    Plan plan =
        new Plan(
            "id", false, List.of(), false, null, null, null, Duration.ZERO, false, null, () -> {});
    Transaction transaction =
        new Transaction(
            producer,
            Duration.ofMinutes(1),
            waiter,
            Duration.ZERO,
            new SendWindow(false, 1, order -> false),
            new Order("orders", null, null));
    transaction.init();
    Cluster cluster =
        new Cluster(
            ClientSettings.of(Ports.address(Ports.free()), null, Map.of()),
            waiter,
            new ClientLog(System.err));
    return new Delivery(
            transaction, plan, cluster, tally, new TargetTopics(cluster, plan, Set.of()), null)
        .run(source);
  }

  @Test
  void aGoodRunBeginsSendsFlushesAndCommits() {
    assertThat(deliver(ORDERS)).isInstanceOf(Outcome.Committed.class);
    assertThat(calls).containsExactly("begin", "send", "send", "send", "flush", "commit");
    assertThat(tally.committed()).isEqualTo(3);
  }

  @Test
  void aFailureToBeginHasNothingToAbort() {
    fail("begin", new KafkaException("broken"));
    assertThat(deliver(ORDERS)).isInstanceOf(Outcome.Failed.class);
    assertThat(calls).containsExactly("begin");
  }

  @ParameterizedTest
  @ValueSource(strings = {"send", "flush"})
  void aFailureBeforeTheCommitAborts(String step) {
    fail(step, new KafkaException("broken"));
    assertThat(deliver(ORDERS))
        .isInstanceOfSatisfying(
            Outcome.Failed.class,
            failed -> {
              assertThat(failed.trouble().why()).contains("broken");
              assertThat(failed.trouble().state()).contains("read_uncommitted");
            });
    assertThat(calls).endsWith(step, "abort").doesNotContain("commit");
    assertThat(tally.committed()).isZero();
  }

  @Test
  void anErrorThatOnlyACallbackSawAborts() {
    answerToSends = new RecordTooLargeException("too large");
    assertThat(deliver(ORDERS)).isInstanceOf(Outcome.Failed.class);
    assertThat(calls).endsWith("flush", "abort");
  }

  @Test
  void aFailedAbortChangesNoOutcome() {
    fail("send", new KafkaException("first"));
    fail("abort", new KafkaException("second"));
    assertThat(deliver(ORDERS))
        .isInstanceOfSatisfying(
            Outcome.Failed.class,
            failed -> {
              assertThat(failed.trouble().why()).contains("first");
              assertThat(failed.trouble().state()).contains("order-producer fence id");
            });
  }

  @Test
  void aFailedCommitIsUnknownAndNeverAborted() {
    fail("commit", new KafkaException("broken"));
    assertThat(deliver(ORDERS)).isInstanceOf(Outcome.Unknown.class);
    assertThat(calls).endsWith("flush", "commit");
    assertThat(tally.committed()).isZero();
  }

  @Test
  void aCommitThatTimedOutIsRepeated() {
    fail("commit", new TimeoutException("slow"), new TimeoutException("slow"));
    assertThat(deliver(ORDERS)).isInstanceOf(Outcome.Committed.class);
    assertThat(calls).endsWith("flush", "commit", "commit", "commit");
  }

  @Test
  void badInputAfterASendIsAFailureNotARefusal() {
    Outcome outcome =
        deliver(
            sink -> {
              ORDERS.read(sink);
              sink.problem(new Place("test", 0), "changed");
            });
    assertThat(outcome).isInstanceOf(Outcome.Failed.class);
    assertThat(calls).endsWith("send", "abort");
  }

  @Test
  void aSignalAfterTheLastSendStillAborts() {
    Outcome outcome =
        deliver(
            sink -> {
              ORDERS.read(sink);
              stop.request();
            });
    assertThat(outcome).isInstanceOf(Outcome.Signalled.class);
    assertThat(calls).contains("abort").doesNotContain("commit");
  }
}
