package dev.orderproducer.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.Checker;
import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.check.Skipped;
import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.diagnose.Explanation;
import dev.orderproducer.job.CheckOptions;
import dev.orderproducer.job.Job;
import dev.orderproducer.job.MissingTopics;
import dev.orderproducer.job.Rejects;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.Entry;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.ledger.Match;
import dev.orderproducer.ledger.NextCheckpoint;
import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.SchemaHistory;
import dev.orderproducer.ledger.Survey;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Row;
import dev.orderproducer.plan.FilePlan;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import dev.orderproducer.publish.outcome.Outcome;
import dev.orderproducer.publish.outcome.ReceiptLog;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.schema.SchemaFlags;
import dev.orderproducer.schema.SchemaLookup;
import dev.orderproducer.schema.convert.ConversionOptions;
import dev.orderproducer.settings.ClientSettings;
import dev.orderproducer.store.CheckpointWriter;
import dev.orderproducer.store.LedgerWriter;
import dev.orderproducer.testing.Ports;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.function.Supplier;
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
class TransactionTest {
  private static final OrderSource ORDERS =
      sink -> {
        for (int i = 1; i <= 3; i++) {
          sink.order(
              new Order("orders", null, new byte[] {(byte) i}),
              new Row.Plain(new Place("test", i), ""));
        }
      };

  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final Map<String, Queue<RuntimeException>> faults = new HashMap<>();
  private Totals totals;
  private Load load;
  private String stopAt = "";
  private final StopSignal stop = new StopSignal();
  private RuntimeException answerToSends;

  private final MockProducer<byte[], byte[]> producer =
      new MockProducer<>(false, null, new ByteArraySerializer(), new ByteArraySerializer()) {
        @Override
        public void initTransactions() {
          step("init");
          super.initTransactions();
        }

        @Override
        public void close(Duration timeout) {
          step("close");
        }

        @Override
        public void beginTransaction() {
          step("begin");
          if (!transactionInFlight()) {
            super.beginTransaction();
          }
        }

        @Override
        public synchronized Future<RecordMetadata> send(
            ProducerRecord<byte[], byte[]> record, Callback callback) {
          if (callback == null) {
            step("unsendable");
            return new CompletableFuture<>();
          }
          step(record.topic().equals("loads") ? "checkpoint" : "send");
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
    if (name.equals(stopAt)) {
      stop.request();
    }
    RuntimeException fault = faults.getOrDefault(name, new ArrayDeque<>()).poll();
    if (fault != null) {
      throw fault;
    }
  }

  private void fail(String step, RuntimeException... times) {
    faults.put(step, new ArrayDeque<>(List.of(times)));
  }

  private Outcome deliver(OrderSource source) {
    ClientSettings user = ClientSettings.of(Ports.address(Ports.free()), null, Map.of());
    Cluster cluster = new Cluster(user, Duration.ofSeconds(10), stop, Notes.NONE);
    CommitOptions options =
        new CommitOptions(
            new TransactionalId("id", TransactionalId.Origin.GIVEN),
            null,
            load == null ? Long.MAX_VALUE : 2,
            OptionalInt.empty(),
            Duration.ZERO,
            false);
    Topic topic = new Topic("orders", "id", 1, Map.of());
    Terms terms = new Terms(Terms.Kind.ONE_INPUT, OncePer.FILE, false, true, Flags.NONE);
    SchemaFlags noSchemas =
        new SchemaFlags(
            false, null, null, null, false, ConversionOptions.NONE, List.of(), false, true);
    Job job =
        new Job(
            List.of(ORDERS),
            Optional.ofNullable(load),
            terms,
            new CheckOptions(null, Rejects.NONE, "loads", options.commitEvery(), false),
            new SchemaLookup(noSchemas, user, null, Notes.NONE),
            List.of(),
            new MissingTopics(false, Optional.empty()),
            false);
    Ledger ledger = Ledger.empty("load");
    CheckedInput checked =
        new Checker(job, cluster, TargetTopics.ofDryRun(cluster, job), ledger)
            .check(new MatchedInput(0, ORDERS, new Match.New(Survey.UNREAD)), Optional.empty());
    CheckedInput asReadLater =
        new CheckedInput(
            new MatchedInput(0, source, checked.match()),
            checked.encoding(),
            checked.tally(),
            checked.keys(),
            checked.summary(),
            checked.topics(),
            checked.rows(),
            checked.rejects(),
            checked.refusal());
    CheckpointWriter checkpoints =
        load == null
            ? CheckpointWriter.NONE
            : new LedgerWriter(load, ledger.under(terms), Optional.empty())
                .sending(
                    new NextCheckpoint(
                        Entry.ofOneInput(null, 0), SchemaHistory.PLAIN, checked.tally(), List.of()),
                    SchemaHistory.PLAIN,
                    Map.of("orders", topic));
    DeadlineProducer sender =
        new DeadlineProducer(
            cluster,
            new ProducerSettings(user, options, checked.summary(), List.of(topic), List.of(), 0),
            properties -> producer,
            ReceiptLog.NONE);
    FilePlan planned =
        new FilePlan(
            "test",
            checked.summary(),
            Skipped.NONE,
            checked.rows(),
            Optional.empty(),
            0,
            Optional.empty(),
            false);
    Supplier<Totals> sum =
        () -> totals = Totals.of(List.of(planned), false, List.of(), sender.commits());
    try (ReadAhead orders =
        new ReadAhead(each -> asReadLater.readNewOrders(Map.of(), each), stop)) {
      sender.initTransactions();
      Transaction.run(
          sender,
          new PendingOrders(List.of(new PendingOrders.Input(orders, checkpoints)).iterator()),
          new CommitBoundary(options, source, new Destinations(cluster, Map.of()), cluster));
      return Outcome.of(sum.get());
    } catch (RuntimeException e) {
      return Outcome.of(
          sum.get(), sender.last(), e, cause -> new Explanation(cluster, cause).text());
    }
  }

  @Test
  void aLoadSendsItsCheckpointJustBeforeEachCommit() {
    load = new Load("december", "loads");
    assertThat(deliver(ORDERS)).isInstanceOf(Outcome.Committed.class);
    assertThat(String.join(" ", calls))
        .isEqualTo(
            "init begin send send flush checkpoint flush commit begin unsendable abort begin"
                + " send flush checkpoint flush commit close");
  }

  @Test
  void aCheckpointThatCannotBeSentTakesItsOrdersWithIt() {
    load = new Load("december", "loads");
    fail("checkpoint", new KafkaException("broken"));
    assertThat(deliver(ORDERS)).isInstanceOf(Outcome.Failed.class);
    assertThat(calls).endsWith("flush", "checkpoint", "abort", "close").doesNotContain("commit");
  }

  @Test
  void aGoodRunBeginsSendsFlushesAndCommits() {
    assertThat(deliver(ORDERS)).isInstanceOf(Outcome.Committed.class);
    assertThat(calls)
        .containsExactly("init", "begin", "send", "send", "send", "flush", "commit", "close");
    assertThat(totals.committed()).isEqualTo(3);
  }

  @Test
  void aFailureToBeginHasNothingToAbort() {
    fail("begin", new KafkaException("broken"));
    assertThat(deliver(ORDERS)).isInstanceOf(Outcome.Failed.class);
    assertThat(calls).containsExactly("init", "begin", "close");
  }

  @ParameterizedTest
  @ValueSource(strings = {"send", "flush"})
  void aFailureBeforeTheCommitAborts(String step) {
    fail(step, new KafkaException("broken"));
    assertThat(deliver(ORDERS))
        .isInstanceOfSatisfying(
            Outcome.Failed.class,
            failed -> {
              assertThat(failed.error().why()).contains("broken");
              assertThat(failed.error().state()).contains("read_uncommitted");
            });
    assertThat(calls).endsWith(step, "abort", "close").doesNotContain("commit");
    assertThat(totals.committed()).isZero();
  }

  @Test
  void anErrorThatOnlyACallbackSawAborts() {
    answerToSends = new RecordTooLargeException("too large");
    assertThat(deliver(ORDERS)).isInstanceOf(Outcome.Failed.class);
    assertThat(calls).endsWith("flush", "abort", "close");
  }

  @Test
  void aFailedAbortChangesNoOutcome() {
    fail("send", new KafkaException("first"));
    fail("abort", new KafkaException("second"));
    assertThat(deliver(ORDERS))
        .isInstanceOfSatisfying(
            Outcome.Failed.class,
            failed -> {
              assertThat(failed.error().why()).contains("first");
              assertThat(failed.error().state()).contains("order-producer fence id");
            });
  }

  @Test
  void aFailedCommitIsUnknownAndNeverAborted() {
    fail("commit", new KafkaException("broken"));
    assertThat(deliver(ORDERS)).isInstanceOf(Outcome.Unknown.class);
    assertThat(calls).endsWith("flush", "commit", "close");
    assertThat(totals.committed()).isZero();
  }

  @Test
  void aCommitThatTimedOutIsRepeated() {
    fail("commit", new TimeoutException("slow"), new TimeoutException("slow"));
    assertThat(deliver(ORDERS)).isInstanceOf(Outcome.Committed.class);
    assertThat(calls).endsWith("flush", "commit", "commit", "commit", "close");
  }

  @Test
  void badInputAfterASendIsAFailureNotARefusal() {
    Outcome outcome =
        deliver(
            sink -> {
              ORDERS.read(sink);
              sink.problem(new Place("test", 0), new Complaint("changed"));
            });
    assertThat(outcome).isInstanceOf(Outcome.Failed.class);
    assertThat(calls).endsWith("send", "abort", "close");
  }

  @Test
  void aSignalAfterTheLastSendStillAborts() {
    stopAt = "flush";
    assertThat(deliver(ORDERS)).isInstanceOf(Outcome.Signalled.class);
    assertThat(calls).contains("abort").doesNotContain("commit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fewer rows", "more rows", "now bad"})
  void aSecondReadThatCannotFollowTheCheckCommitsNothing(String difference) {
    Row row = new Row.Plain(new Place("test", 1), "");
    Outcome outcome =
        deliver(
            sink -> {
              for (int i = 0; i < (difference.equals("more rows") ? 4 : 2); i++) {
                sink.order(new Order("orders", null, new byte[1]), row);
              }
              if (difference.equals("now bad")) {
                sink.badOrder(row, new Complaint(difference));
              }
            });
    assertThat(outcome)
        .isInstanceOfSatisfying(
            Outcome.Failed.class, failed -> assertThat(failed.error().why()).contains(difference));
    assertThat(calls).endsWith("send", "abort", "close").doesNotContain("commit");
  }
}
