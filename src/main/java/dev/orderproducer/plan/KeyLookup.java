package dev.orderproducer.plan;

import static java.util.stream.Collectors.toSet;

import dev.orderproducer.check.Encoding;
import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.check.SentKeys;
import dev.orderproducer.job.Job;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Checkpoints;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Match;
import dev.orderproducer.order.Order;
import dev.orderproducer.store.KeyTopic;
import dev.orderproducer.wording.Count;
import dev.orderproducer.wording.Quoted;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Finds out which of a run's new orders the feed has sent before. */
final class KeyLookup {
  private static final String SENT_AGAIN =
      " If one of those orders comes again in another file, it is sent again.";

  private final Job job;
  private final Cluster cluster;
  private final Ledger ledger;
  private final Checkpoints checkpoints;
  final SentKeys sentKeys;

  KeyLookup(Job job, Cluster cluster, Ledger ledger, Checkpoints checkpoints, Encoding encoding) {
    this.job = job;
    this.cluster = cluster;
    this.ledger = ledger;
    this.checkpoints = checkpoints;
    this.sentKeys =
        new SentKeys(
            job.terms().oncePer().identity,
            encoding.newHasher(ledger.keys()),
            new KeyHeap(job).maxOrders());
  }

  /** The matcher hands on the orders that no checkpoint claims, which spares most files a read. */
  void expect(Order unclaimed) {
    if (!ledger.isEmpty()) {
      sentKeys.expect(unclaimed);
    }
  }

  /**
   * Returns the keys that the feed has sent without storing them, as far as the inputs show them.
   */
  List<KeyBackfill> markSentKeys(List<MatchedInput> inputs) {
    for (MatchedInput input : inputs) {
      Match match = input.match();
      if (match.survey().claimed() > match.coveredOrders()) {
        match.covered().readIn(input.source(), order -> {}, this::expect, cluster.stop());
      }
    }
    boolean anyIsNew = inputs.stream().anyMatch(input -> input.match().hasUncoveredOrders());
    if (anyIsNew) {
      new KeyTopic(cluster, job.load().orElseThrow()).read(ledger.keys(), sentKeys::addStored);
    }
    List<KeyBackfill> backfills = KeyBackfill.of(inputs, checkpoints, ledger.settings().rules());
    backfills.forEach(backfill -> backfill.readOrders(sentKeys::addStored, cluster.stop()));
    if (anyIsNew || !backfills.isEmpty()) {
      tellOfUnknownKeys(inputs);
    }
    return backfills;
  }

  private void tellOfUnknownKeys(List<MatchedInput> inputs) {
    Set<String> topics =
        inputs.stream().flatMap(input -> input.match().survey().topics().stream()).collect(toSet());
    long ofFeed =
        ledger.checkpoints().stream()
            .filter(file -> file.entry().isNumbered())
            .mapToLong(checkpoints::ordersWithoutKeys)
            .sum();
    List<String> otherLoads =
        ledger.checkpoints().stream()
            .filter(file -> !file.entry().isNumbered())
            .filter(separate -> !Collections.disjoint(separate.topicIds().keySet(), topics))
            .map(Checkpoint::loadId)
            .sorted()
            .toList();
    if (ofFeed > 0) {
      cluster
          .notes()
          .note(
              "The keys of %s that the feed has sent are not stored, and their files are gone.%s"
                  .formatted(Count.of(ofFeed, "order"), SENT_AGAIN));
    }
    if (!otherLoads.isEmpty()) {
      cluster
          .notes()
          .note(
              "The feed does not know the keys that the loads %s have sent, because none of its files shows their orders.%s"
                  .formatted(Quoted.list(otherLoads), SENT_AGAIN));
    }
  }
}
