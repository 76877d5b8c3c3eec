package dev.orderproducer.plan;

import static java.util.stream.Collectors.toMap;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.load.BookkeepingTopic;
import dev.orderproducer.load.EarlierRuns;
import dev.orderproducer.load.Mismatch;
import dev.orderproducer.load.StoredLoad;
import dev.orderproducer.schema.Registration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Holds a job against what its load has stored, the registry and the cluster. It only asks. */
public final class Planner {
  private final Job job;
  private final Cluster cluster;
  private final Checker checker;
  private final PlanningReport results;

  private Planner(Job job, Cluster cluster, boolean isDry, PlanningReport results) {
    this.job = job;
    this.cluster = cluster;
    this.checker = new Checker(job, cluster, isDry);
    this.results = results;
  }

  /** Reads all input. Throws the run's refusal, but not that of one file of a feed. */
  public static Plan plan(Job job, Cluster cluster, StoredLoad stored, PlanningReport results) {
    Planner planner = new Planner(job, cluster, false, results);
    return planner.complete(planner.check(stored), stored);
  }

  /** What a first run would send, as far as that can be known without a cluster. */
  public static List<Delivery> dryRun(Job job, Cluster cluster, PlanningReport results) {
    return new Planner(job, cluster, true, results).check(StoredLoad.NONE).deliveries();
  }

  private CheckedInputs check(StoredLoad stored) {
    if (job.feed().isPresent() ? stored.checkpoint().hasBegun() : stored.feed().isPresent()) {
      EarlierRuns earlier =
          stored
              .feed()
              .map(feed -> feed.settings().earlierRuns(feed.loadId(), stored.ordersSent()))
              .orElseGet(stored.checkpoint()::earlierRuns);
      throw new Mismatch(earlier).otherKindOfLoad(stored.feed().isPresent());
    }
    return job.feed().isPresent()
        ? new FeedPlanner(checker, stored, results).check()
        : new InputPlanner(checker, results).check(stored.checkpoint());
  }

  private Plan complete(CheckedInputs findings, StoredLoad stored) {
    Set<String> topicNames = new LinkedHashSet<>();
    Set<Registration> registrations = new LinkedHashSet<>();
    for (Delivery delivery : findings.deliveries()) {
      topicNames.addAll(delivery.checked().topics());
      registrations.addAll(
          delivery.encoding().schemas().registrations(delivery.checked().topics()));
    }
    Map<String, Topic> topics = checker.topics.named(topicNames);
    registrations.forEach(due -> due.requireCompatible(cluster.notes()));
    return new Plan(
        List.copyOf(findings.deliveries()),
        findings.feed(),
        findings.rejects(),
        List.copyOf(registrations),
        topics,
        topics.values().stream()
            .filter(topic -> !topic.exists())
            .map(topic -> checker.topics.wanted(topic.name()))
            .toList(),
        findings.writes() ? missingBookkeepingTopics(findings) : List.of(),
        findings.loadsCounted().stream()
            .collect(toMap(id -> id, id -> Optional.ofNullable(stored.writes().get(id)))));
  }

  private List<BookkeepingTopic> missingBookkeepingTopics(CheckedInputs findings) {
    List<BookkeepingTopic> needed = new ArrayList<>();
    job.load().map(BookkeepingTopic::forCheckpoints).ifPresent(needed::add);
    job.load()
        .filter(load -> findings.feed().filter(FeedPlan::storesKeys).isPresent())
        .map(BookkeepingTopic::forKeys)
        .ifPresent(needed::add);
    needed.removeIf(topic -> topic.findCompacted(cluster).isPresent());
    needed.forEach(topic -> topic.requireCreatable(cluster));
    return needed;
  }
}
