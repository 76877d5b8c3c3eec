package dev.orderproducer.plan;

import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.check.look.TopicLook;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.Checkpoints;
import dev.orderproducer.load.Load;
import dev.orderproducer.load.Mismatch;
import dev.orderproducer.load.SchemaUse;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.schema.Registration;
import dev.orderproducer.schema.Schemas;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Holds a job against what a load has stored, the registry and the cluster. It only asks. */
public final class Planner {
  final Job job;
  final Cluster cluster;
  final TargetTopics topics;

  /** A dry run asks no cluster, and so knows no topic's limits. */
  final boolean isDry;

  private final Map<List<Object>, Schemas> schemas = new LinkedHashMap<>();
  private final List<Delivery> deliveries = new ArrayList<>();
  private final List<CheckedInput> sending = new ArrayList<>();
  private final List<FileResult> results = new ArrayList<>();
  private final Set<SchemaUse> uses = new LinkedHashSet<>();

  private Optional<Checkpoint> feed = Optional.empty();

  public Planner(Job job, Cluster cluster, boolean isDry) {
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
  public List<Delivery> check(Checkpoints.Snapshot stored) {
    job.check().rejects().backTo(0);
    Mismatch mismatch = new Mismatch(stored.checkpoint(), stored.orders());
    mismatch.requireSameKindOfLoad(job.perFile().map(Job.PerFile::flags));
    if (job.perFile().isPresent()) {
      requireSameTopics(mismatch, topics.named(stored.checkpoint().topicIds().keySet()));
      FeedPlanner files = new FeedPlanner(this, stored);
      files.checkEachFile();
      feed = Optional.of(files.feedRecord());
    } else {
      CheckedInput input = new CheckedInput(this, job.inputs().get(0), stored.checkpoint());
      try {
        input.requireSendable(true);
      } finally {
        accept(input, job.load().map(Load::id));
      }
    }
    return deliveries;
  }

  void accept(CheckedInput input, Optional<String> checkpointKey) {
    results.add(
        new FileResult(
            input.orders.name(),
            input.verdict.summary(),
            input.verdict.skipped(),
            Optional.empty()));
    uses.addAll(input.schemas.history(input.verdict.topics()).uses());
    if (input.sends()) {
      sending.add(input);
      deliveries.add(input.delivery(checkpointKey));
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

  /** Call it after {@link #check}. */
  public Plan plan(Checkpoints checkpoints) {
    Set<String> names = new LinkedHashSet<>();
    deliveries.forEach(delivery -> names.addAll(delivery.verdict().topics()));
    Map<String, Topic> targets = topics.named(names);
    List<Registration> registrations =
        deliveries.stream()
            .flatMap(
                delivery -> delivery.schemas().registrations(delivery.verdict().topics()).stream())
            .distinct()
            .toList();
    registrations.forEach(due -> due.requireCompatible(cluster.notes()));
    return new Plan(
        List.copyOf(deliveries),
        registrations,
        targets,
        targets.values().stream()
            .filter(topic -> !topic.exists())
            .map(topic -> topics.wanted(topic.name()))
            .toList(),
        deliveries.isEmpty() ? Optional.empty() : checkpoints.missingTopic(),
        feed);
  }

  public TopicLook startLook() {
    return TopicLook.start(
        cluster,
        sending.stream().flatMap(CheckedInput::questions).distinct().toList(),
        schemasUsed());
  }

  /** As far as the check has come. */
  public List<FileResult> results() {
    return List.copyOf(results);
  }

  /** A schema file that is to be registered gets its id only then. */
  public List<SchemaUse> schemasUsed() {
    return deliveries.isEmpty()
        ? List.copyOf(uses)
        : deliveries.stream()
            .flatMap(delivery -> delivery.schemasUsed().uses().stream())
            .distinct()
            .toList();
  }

  /** Reads the records of a dry run back by their schemas. */
  public OrderDecoder decoder() {
    return schemasAfter(Checkpoint.NONE).decoder();
  }
}
