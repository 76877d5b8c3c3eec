package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.check.InputCheck;
import dev.orderproducer.check.InputSummary;
import dev.orderproducer.check.TargetTopics;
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
import dev.orderproducer.settings.ClientSettings;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.clients.producer.KafkaProducer;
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
  public void publish(EncodedOrders orders) {
    long assumed = resumeSchemas();
    InputSummary input = check(orders, cluster::connect);
    if (input.orders() == 0) {
      // An exporter that died at once leaves an empty input, which is shorter than any checkpoint.
      if (loadTopic != null && loadTopic.check()) {
        var unused = new Resumption(requireNonNull(options.load()), loadTopic.read(), 0, Map.of());
      }
      return;
    }
    TargetTopics topics =
        new TargetTopics(cluster, input.requirements().keySet(), options.newTopics());
    if (!topics.meet(input.requirements())) {
      // Only input that is sure to be refused is read again, to name the places.
      var unused = check(orders.andThen(topics.limits()), () -> {});
    }
    Preparation preparation = new Preparation(cluster, options, input, topics, schemas, loadTopic);
    notes.note("Transactional id: " + options.transactionalId());
    OrderSource source = orders.source();
    var unused =
        progress.during(
            Progress.Meter.ofBytes("Sending", source.size(), source::position),
            () ->
                send(
                    orders,
                    input,
                    topics,
                    read -> {
                      PendingOrders pending = preparation.pending(read, assumed, notes);
                      totals.skip(pending.skipped());
                      totals.encoded(schemas.encoding());
                      return pending;
                    }));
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
    input.requireSound(options.expect());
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
      EncodedOrders orders,
      InputSummary input,
      TargetTopics topics,
      Function<ReadAhead, PendingOrders> pending) {
    ClientSettings user = cluster.settings();
    DeadlineProducer producer =
        new DeadlineProducer(
            cluster,
            new ProducerSettings(user, options, input, topics.byName().values()),
            properties -> user.build(() -> new KafkaProducer<>(properties)),
            totals,
            stop,
            notes);
    try (ReadAhead secondRead = new ReadAhead(orders, stop)) {
      Transaction.run(
          producer,
          () -> pending.apply(secondRead),
          new CommitBoundary(options, topics, stop, notes));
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
