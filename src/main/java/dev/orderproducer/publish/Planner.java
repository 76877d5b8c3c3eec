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
import dev.orderproducer.load.Mismatch;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.run.Progress;
import dev.orderproducer.schema.Registration;
import dev.orderproducer.schema.Schemas;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Holds a job against one checkpoint, the registry and the cluster. It only asks. */
final class Planner {
  private final Job job;
  private final Cluster cluster;
  private final Checkpoint earlier;
  private final Watcher watcher;
  final Schemas schemas;
  final TargetTopics topics;

  Planner(Job job, Cluster cluster, Checkpoint earlier, Watcher watcher) {
    this.job = job;
    this.cluster = cluster;
    this.earlier = earlier;
    this.watcher = watcher;
    this.schemas = new Schemas(job.schemas(), earlier, watcher.user());
    this.topics = new TargetTopics(cluster, job.missingTopics());
  }

  OrderEncoder encoder() {
    return schemas.encoder().andThen(OrderEncoder.adding(job.headers()));
  }

  /** The check without the topics' limits, which needs no cluster. */
  Verdict checkAlone(Runnable atFirstOrder) {
    return read(
        new InputCheck.Steps(new Resumption(earlier), OrderEncoder.NONE, encoder(), atFirstOrder));
  }

  /**
   * Reads the input once more where the first verdict does not do: to find the orders that a topic
   * would not take, or the rows that earlier runs set aside, which a checkpoint only counts.
   */
  Verdict heldToTopics(Verdict first) {
    boolean findsRejects = !first.resumption().isProven() && earlier.rejected() > 0;
    if (!findsRejects
        && (first.refusal().isPresent() || topics.meet(first.summary().requirements()))) {
      return first;
    }
    Resumption resumption = new Resumption(earlier);
    OrderEncoder asThen =
        findsRejects
            ? schemas
                .asThen(resumption::passed)
                .andThen(OrderEncoder.adding(job.headers()))
                .andThen(topics.limits())
            : OrderEncoder.NONE;
    return read(
        new InputCheck.Steps(resumption, asThen, encoder().andThen(topics.limits()), () -> {}));
  }

  private Verdict read(InputCheck.Steps steps) {
    OrderSource source = job.orders();
    InputCheck check =
        new InputCheck(
            job.check(), job.commits().commitEvery(), steps, watcher.stop(), watcher.user());
    return watcher
        .progress()
        .during(
            Progress.Meter.ofBytes("Checking", source.size(), source::position),
            () -> check.read(source));
  }

  void requireSound(Verdict verdict) {
    verdict.requireSound();
    if (verdict.summary().requirements().values().stream().anyMatch(TopicRequirements::plain)) {
      job.schemas().requirePlainTextAllowed();
    }
  }

  /** Throws the run's refusal, if it has one. */
  Plan plan(Verdict verdict) {
    InputSummary input = verdict.summary();
    requireSound(verdict);
    topics.narrowTo(verdict.topics());
    requireSameLoad(verdict);
    ProducerSettings producer = settings(input);
    if (input.toSend() == 0) {
      return new Plan(verdict, List.of(), Optional.empty(), List.of(), producer);
    }
    List<TopicLook> looks = new ArrayList<>();
    input
        .requirements()
        .forEach(
            (name, required) -> {
              if (required.plain() && !job.schemas().insistsOnPlainText()) {
                looks.add(new TopicLook(cluster, requireNonNull(topics.byName().get(name))));
              }
            });
    producer.requireUsable(new Brokers(cluster)::maxTransactionTimeout);
    List<Registration> registrations = schemas.registrations(verdict.topics());
    registrations.forEach(Registration::requireCompatible);
    Optional<String> loadTopic = job.checkpoints().missingTopic();
    looks.forEach(TopicLook::refusePlainTextIfFramed);
    return new Plan(verdict, registrations, loadTopic, topics.missing(), producer);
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
      mismatch.requireSameKinds(schemas.history(verdict.topics()));
    }
    if (!verdict.resumption().isProven()) {
      throw mismatch.otherOrders(verdict.summary().orders(), job.orders().wasTrimmed());
    }
  }
}
