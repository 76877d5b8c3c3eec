package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.check.InputCheck;
import dev.orderproducer.check.InputSummary;
import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.kafka.Brokers;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.LoadTopic;
import dev.orderproducer.load.Mismatch;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.order.EncodedOrders;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.publish.outcome.AbortRequestedException;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.run.FailureException;
import dev.orderproducer.run.Notes;
import dev.orderproducer.run.Progress;
import dev.orderproducer.run.RefusalException;
import dev.orderproducer.run.StopSignal;
import dev.orderproducer.schema.SchemaEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.jspecify.annotations.Nullable;

/** One producing run: check the input, check the topics, and run the transactions. */
public final class Publisher {
  private final Cluster cluster;
  private final PublishOptions options;
  private final InputCheck check;
  private final SchemaEncoder schemas;
  private final Totals totals;
  private final StopSignal stop;
  private final Notes notes;
  private final Progress progress;
  private final @Nullable LoadTopic loadTopic;

  public Publisher(
      Cluster cluster,
      PublishOptions options,
      InputCheck check,
      SchemaEncoder schemas,
      Totals totals,
      StopSignal stop,
      Notes notes,
      Progress progress) {
    this.cluster = cluster;
    this.options = options;
    this.check = check;
    this.schemas = schemas;
    this.totals = totals;
    this.stop = stop;
    this.notes = notes;
    this.progress = progress;
    this.loadTopic =
        options.load() == null ? null : new LoadTopic(cluster, options.load(), stop, notes);
  }

  /** Returns or throws, and either way leaves in the totals what {@link Outcome} needs. */
  public void publish(EncodedOrders all) {
    long assumed = resumeSchemas();
    InputSummary input = check(all, cluster::connect);
    if (input.orders() == 0) {
      endEmpty();
      return;
    }
    TargetTopics topics =
        new TargetTopics(cluster, input.requirements().keySet(), options.newTopics());
    boolean fits = topics.meet(input.requirements());
    EncodedOrders orders = fits ? all : all.andThen(topics.limits());
    if (!fits) {
      // Only such input is checked again, to name the places or to set those orders aside.
      input = check(orders, () -> {});
      topics.retain(input.requirements().keySet());
    }
    Preparation preparation = new Preparation(cluster, options, input, topics, schemas, loadTopic);
    ProducerSettings settings =
        new ProducerSettings(cluster.settings(), options, input, topics.byName().values());
    notes.note("Transactional id: " + options.transactionalId());
    try (ReadAhead secondRead = new ReadAhead(orders, stop)) {
      if (options.plan()) {
        tryProducer(settings);
        totals.skip(preparation.plan(secondRead, notes));
        totals.planned();
        return;
      }
      Progress.Meter meter =
          new Progress.Meter(
              "Sending",
              orders.source().size() == 0 ? 0 : input.orders(),
              preparation::passed,
              "orders",
              1);
      var unused =
          progress.during(
              meter,
              () ->
                  send(
                      settings,
                      topics,
                      () -> {
                        PendingOrders pending = preparation.pending(secondRead, assumed, notes);
                        totals.skip(pending.skipped());
                        totals.encoded(schemas.encoding());
                        return pending;
                      }));
    }
  }

  private void endEmpty() {
    // An exporter that died at once leaves an empty input, which is shorter than any checkpoint.
    if (loadTopic != null && loadTopic.check()) {
      var unused =
          new Resumption(
              requireNonNull(options.load()),
              options.plan() ? loadTopic.snapshot().checkpoint() : loadTopic.read(),
              0,
              Map.of());
    }
    if (options.plan()) {
      totals.planned();
    } else if (options.rejects() != null) {
      options.rejects().save();
    }
  }

  private Producer<byte[], byte[]> newProducer(Map<String, Object> properties) {
    return cluster.settings().build(() -> new KafkaProducer<>(properties));
  }

  /** Finds the settings that a run would be refused for, short of initTransactions. */
  private void tryProducer(ProducerSettings settings) {
    Duration wanted = settings.transactionTimeout();
    Optional<Duration> max =
        new Brokers(cluster).maxTransactionTimeout().filter(most -> most.compareTo(wanted) < 0);
    DeadlineProducer.discard(
        newProducer(settings.with(max.isPresent() ? settings.lowered(wanted, max) : wanted)));
  }

  /** A look that fences nobody. Returns how many orders it shows to be committed. */
  private long resumeSchemas() {
    Optional<Checkpoint> earlier =
        loadTopic != null && schemas.isActive()
            ? loadTopic.snapshot().checkpoint()
            : Optional.empty();
    earlier.ifPresent(
        checkpoint -> {
          new Mismatch(requireNonNull(options.load()), checkpoint)
              .requireSameFlags(schemas.encoding().flags());
          schemas.resume(checkpoint);
        });
    return earlier.map(Checkpoint::orders).orElse(0L);
  }

  /** The first read alone, which needs no cluster. */
  public InputSummary check(EncodedOrders orders, Runnable atFirstOrder) {
    OrderSource source = orders.source();
    InputSummary input =
        progress.during(
            Progress.Meter.ofBytes("Checking", source.size(), source::position),
            () -> check.run(orders, atFirstOrder));
    totals.checked(input);
    totals.encoded(schemas.encoding());
    input.requireSound(options.expect(), options.rejects() == null ? 0 : options.rejects().limit());
    if (schemas.propertiesNameRegistrySerializer()
        && !schemas.insistsOnPlainText()
        && input.requirements().values().stream().anyMatch(TopicRequirements::plain)) {
      throw new RefusalException(
          "The properties name a schema registry's value.serializer, and plain text would stop the"
              + " topic's readers. Give --registry to encode the orders, or --schema none to send"
              + " them as they are.");
    }
    return input;
  }

  private Totals send(
      ProducerSettings settings, TargetTopics topics, Supplier<PendingOrders> pending) {
    DeadlineProducer producer =
        new DeadlineProducer(cluster, settings, this::newProducer, totals, stop, notes);
    try {
      Transaction.run(producer, pending, new CommitBoundary(options, topics, stop, notes));
      return totals;
    } catch (RuntimeException e) {
      if (producer.isCommitInDoubt()) {
        readBack(producer);
      }
      if (!totals.commitInDoubt() && !(e instanceof AbortRequestedException)) {
        stop.check();
      }
      Optional<FailureException> deletion =
          totals.aborts() > 0 ? topics.deletionBehind(e) : Optional.empty();
      throw deletion.isPresent() ? deletion.get() : e;
    }
  }

  private void readBack(DeadlineProducer producer) {
    CommitReadBack readBack =
        new CommitReadBack(cluster, options, producer.answers().last(), stop, notes);
    switch (readBack.settle(producer.clock().remaining())) {
      case COMMITTED -> {
        totals.committed(producer.answers(), producer.clock().age());
        notes.note("Kafka did not confirm the commit, but reading back shows that it worked.");
      }
      case ABORTED -> totals.aborted(null);
      case UNKNOWN -> totals.stillInDoubt(readBack.advice());
    }
  }
}
