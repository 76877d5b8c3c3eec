package dev.orderproducer.publish;

import static java.util.stream.Collectors.toSet;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.check.look.TopicLook;
import dev.orderproducer.kafka.Brokers;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.CheckpointWriter;
import dev.orderproducer.load.Checkpoints;
import dev.orderproducer.load.Load;
import dev.orderproducer.load.LoadProgress;
import dev.orderproducer.load.Mismatch;
import dev.orderproducer.load.SchemaUse;
import dev.orderproducer.publish.outcome.Commits;
import dev.orderproducer.publish.outcome.FileResult;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.schema.Registration;
import dev.orderproducer.schema.Schemas;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Holds a job against what a load has stored, the registry and the cluster. It only asks. */
final class Planner {
  final Job job;
  final Cluster cluster;
  final TargetTopics topics;

  /** A dry run asks no cluster, and so knows no topic's limits. */
  final boolean isDry;

  private final Map<List<Object>, Schemas> schemas = new LinkedHashMap<>();
  private final List<Plan.Delivery> deliveries = new ArrayList<>();
  private final List<FileResult> results = new ArrayList<>();
  private final Set<SchemaUse> uses = new LinkedHashSet<>();

  Planner(Job job, Cluster cluster, boolean isDry) {
    this.job = job;
    this.cluster = cluster;
    this.isDry = isDry;
    this.topics = new TargetTopics(cluster, job.missingTopics());
  }

  /** Files with the same past share them, so that the registry is not asked for each. */
  Schemas schemasAfter(Checkpoint earlier) {
    return schemas.computeIfAbsent(
        List.of(earlier.schemas(), earlier.topicIds().keySet()),
        unused -> new Schemas(job.schemas(), earlier));
  }

  /**
   * Reads all input, and returns what of it is to be sent. Throws the run's refusal, but not one
   * file's.
   */
  List<Plan.Delivery> check(Checkpoints.Snapshot stored) {
    job.check().rejects().backTo(0);
    Mismatch mismatch = new Mismatch(stored.checkpoint(), stored.orders());
    mismatch.requireSameKindOfLoad(job.perFile().map(Job.PerFile::flags));
    if (job.perFile().isPresent()) {
      requireSameTopics(mismatch, topics.named(stored.checkpoint().topicIds().keySet()));
      new FeedPlanner(this, stored).checkEachFile();
    } else {
      CheckedInput input = new CheckedInput(this, job.inputs().get(0), stored.checkpoint());
      try {
        input.requireSendable(true);
      } finally {
        accept(input, job.checkpoints().load().map(Load::id), List::of);
      }
    }
    return deliveries;
  }

  /**
   * Takes the key of its checkpoint, if it is to have one, and what adds the records that go with
   * that.
   */
  void accept(
      CheckedInput input, Optional<String> key, Function<Checkpoint, List<Checkpoint>> withOthers) {
    results.add(
        new FileResult(
            input.orders.name(),
            input.verdict.summary(),
            input.verdict.skipped(),
            Optional.empty()));
    uses.addAll(input.schemas.history(input.verdict.topics()).uses());
    if (input.sends()) {
      deliveries.add(
          new Plan.Delivery(
              input,
              () ->
                  key.<CheckpointWriter>map(
                          own ->
                              new LoadProgress(
                                  job.check().loadTopic(),
                                  input.verdict.resumption(),
                                  input.goal(own),
                                  topics.byName(),
                                  withOthers))
                      .orElse(CheckpointWriter.NONE)));
    }
  }

  /** Takes a file that has nothing to send, or is refused. */
  void pass(FileResult file) {
    results.add(file);
  }

  void requireSameTopics(Mismatch mismatch, Map<String, Topic> now) {
    mismatch.requireSameTopics(
        now, topics::offsetsUsed, cluster.settings().commands(), job.check().loadTopic());
  }

  Plan plan(List<Plan.Delivery> checked) {
    Totals totals = totals(new Commits());
    topics.narrowTo(
        checked.stream()
            .flatMap(delivery -> delivery.input().verdict.topics().stream())
            .collect(toSet()));
    ProducerSettings producer = settings(totals.input());
    if (checked.isEmpty()) {
      return new Plan(checked, totals, List.of(), Optional.empty(), List.of(), producer);
    }
    producer.requireUsable(this::maxTransactionTimeout);
    List<Registration> registrations =
        checked.stream()
            .map(Plan.Delivery::input)
            .flatMap(input -> input.schemas.registrations(input.verdict.topics()).stream())
            .distinct()
            .toList();
    registrations.forEach(due -> due.requireCompatible(cluster.notes()));
    return new Plan(
        checked,
        totals,
        registrations,
        job.checkpoints().missingTopic(),
        topics.missing(),
        producer);
  }

  private Optional<Duration> maxTransactionTimeout() {
    Optional<Duration> max = new Brokers(cluster).maxTransactionTimeout();
    if (max.isEmpty()) {
      cluster
          .notes()
          .note(
              "Kafka does not tell the broker's "
                  + Brokers.MAX_TRANSACTION_TIMEOUT
                  + ", so the transaction's timeout is not checked beforehand.");
    }
    return max;
  }

  /** Starts the look at the topics. */
  TopicLook look(Plan plan) {
    return TopicLook.start(
        cluster,
        plan.deliveries().stream()
            .flatMap(delivery -> delivery.input().questions())
            .distinct()
            .toList(),
        plan.totals().schemas());
  }

  void register(Registration due) {
    schemas.values().forEach(each -> each.register(due));
  }

  ProducerSettings settings(InputSummary input) {
    return new ProducerSettings(
        cluster.settings(),
        job.commits(),
        input,
        topics.named(input.requirements().keySet()).values());
  }

  /** As far as the check has come. */
  Totals totals(Commits commits) {
    // Those of a file that is to be registered get their ids only then.
    Stream<SchemaUse> sent =
        deliveries.stream()
            .map(Plan.Delivery::input)
            .flatMap(input -> input.schemas.history(input.verdict.topics()).uses().stream());
    return results.isEmpty()
        ? Totals.NONE
        : new Totals(
            InputSummary.sum(results.stream().map(FileResult::input).toList()),
            results.stream().mapToLong(FileResult::skipped).sum(),
            deliveries.isEmpty() ? List.copyOf(uses) : sent.distinct().toList(),
            commits,
            job.perFile().isPresent() ? results : List.of());
  }
}
