package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.check.InputCheck;
import dev.orderproducer.check.InputSummary;
import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.check.TopicLook;
import dev.orderproducer.check.Verdict;
import dev.orderproducer.kafka.Brokers;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.CheckpointWriter;
import dev.orderproducer.load.Checkpoints;
import dev.orderproducer.load.Mismatch;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.publish.outcome.Commits;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.schema.Registration;
import dev.orderproducer.schema.Schemas;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Holds a job against one checkpoint, the registry and the cluster. It only asks. */
final class Planner {
  private final Job job;
  private final Cluster cluster;
  private final Checkpoint earlier;

  final Schemas schemas;
  final TargetTopics topics;
  private final Keys keys;
  private @Nullable Verdict latest;

  Planner(Job job, Cluster cluster, Checkpoint earlier) {
    this.job = job;
    this.cluster = cluster;
    this.earlier = earlier;

    this.schemas = new Schemas(job.schemas(), earlier);
    this.topics = new TargetTopics(cluster, job.missingTopics());
    this.keys = new Keys(cluster.settings(), earlier, cluster.notes());
  }

  private OrderEncoder encoder() {
    return schemas
        .encoder(false)
        .andThen(keys.checking())
        .andThen(OrderEncoder.adding(job.headers()));
  }

  /** For the second read. */
  OrderEncoder encoderOfChecked() {
    return schemas
        .encoder(true)
        .andThen(keys.placing(topics.byName()))
        .andThen(OrderEncoder.adding(job.headers()));
  }

  /** The check of a dry run, which asks no cluster and so knows no topic's limits. */
  Verdict checkAlone() {
    return sound(firstRead(() -> {}));
  }

  private Verdict firstRead(Runnable atFirstOrder) {
    return read(
        new InputCheck.Steps(new Resumption(earlier), OrderEncoder.NONE, encoder(), atFirstOrder));
  }

  /**
   * Reads the input once more where the first verdict does not do: to find the orders that a topic
   * would not take, or the rows that earlier runs set aside, which a checkpoint only counts.
   */
  Verdict check() {
    Verdict first = firstRead(cluster::connect);
    boolean findsRejects = !first.resumption().isProven() && earlier.rejected() > 0;
    if (!findsRejects
        && (first.refusal().isPresent() || topics.meet(first.summary().requirements()))) {
      return sound(first);
    }
    Resumption resumption = new Resumption(earlier);
    OrderEncoder asThen =
        findsRejects
            ? schemas
                .asThen(resumption::passed)
                .andThen(OrderEncoder.adding(job.headers()))
                .andThen(topics.limits())
            : OrderEncoder.NONE;
    return sound(
        read(
            new InputCheck.Steps(
                resumption, asThen, encoder().andThen(topics.limits()), () -> {})));
  }

  private Verdict read(InputCheck.Steps steps) {
    latest = new InputCheck(job.check(), steps, cluster).read(job.orders());
    return latest;
  }

  /** As far as the check has come. */
  Totals totals(Commits commits) {
    return latest == null
        ? Totals.NONE
        : new Totals(
            latest.summary(), latest.skipped(), schemas.history(latest.topics()).uses(), commits);
  }

  private Verdict sound(Verdict verdict) {
    verdict.requireSound();
    verdict
        .summary()
        .requirements()
        .values()
        .forEach(
            required -> unaskedPlain(required).forEach(job.schemas()::requirePlainTextAllowed));
    return verdict;
  }

  /**
   * The parts that would be plain text although no flag says so. Earlier releases' loads keep their
   * text keys.
   */
  private Set<WireFormat.Part> unaskedPlain(TopicRequirements required) {
    Set<WireFormat.Part> parts = new TreeSet<>(required.plain());
    parts.removeIf(
        part ->
            job.schemas().insistsOnPlainText(part)
                || (part == WireFormat.Part.KEY
                    && earlier.hasBegun()
                    && earlier.partitioner() == null));
    return parts;
  }

  /** Starts the look at the topics. Takes a verdict that has been planned. */
  TopicLook look(Verdict verdict) {
    List<TopicLook.Question> questions = new ArrayList<>();
    verdict
        .summary()
        .requirements()
        .forEach(
            (name, required) ->
                questions.add(
                    new TopicLook.Question(
                        requireNonNull(topics.byName().get(name)),
                        unaskedPlain(required),
                        required.hashed() && keys.arePlacedByDefault() && !job.isSample())));
    return new TopicLook(cluster, questions);
  }

  /** Throws the run's refusal, if it has one. */
  Plan plan(Verdict verdict) {
    InputSummary input = verdict.summary();

    topics.narrowTo(verdict.topics());
    requireSameLoad(verdict);
    ProducerSettings producer = settings(input);
    if (input.toSend() == 0) {
      return new Plan(verdict, List.of(), Optional.empty(), List.of(), producer);
    }

    producer.requireUsable(new Brokers(cluster)::maxTransactionTimeout);
    List<Registration> registrations = schemas.registrations(verdict.topics());
    registrations.forEach(Registration::requireCompatible);
    Optional<String> loadTopic = job.checkpoints().missingTopic();

    return new Plan(verdict, registrations, loadTopic, topics.missing(), producer);
  }

  CheckpointWriter checkpointWriter(Verdict verdict) {
    return job.checkpoints() == Checkpoints.NONE
        ? CheckpointWriter.NONE
        : job.checkpoints()
            .writer(
                verdict.resumption(),
                topics.byName(),
                schemas.fingerprinted(schemas.history(verdict.topics())),
                keys.partitioner,
                verdict.summary().rejected());
  }

  ProducerSettings settings(InputSummary input) {
    return new ProducerSettings(
        cluster.settings(),
        job.commits(),
        input,
        input.requirements().keySet().stream()
            .map(name -> requireNonNull(topics.byName().get(name)))
            .toList());
  }

  private void requireSameLoad(Verdict verdict) {
    Mismatch mismatch = new Mismatch(earlier);
    // An exporter that died at once leaves an empty input, which names no topic.
    if (verdict.summary().orders() > 0) {
      mismatch.requireSameTopics(topics.byName(), topics::offsetsUsed);
      schemas.choose(verdict.topics());
      mismatch.requireSameKinds(schemas.history(verdict.topics()));
      schemas.requireIdsMeanTheSame();
    }
    if (!verdict.resumption().isProven()) {
      throw mismatch.otherOrders(verdict.summary().orders(), job.orders().wasTrimmed());
    }
  }
}
