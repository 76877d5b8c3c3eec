package dev.orderproducer.plan;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.Coverage;
import dev.orderproducer.load.EarlierRuns;
import dev.orderproducer.load.FeedRecord;
import dev.orderproducer.load.FeedSettings;
import dev.orderproducer.load.KeyRecords;
import dev.orderproducer.load.KeyTopic;
import dev.orderproducer.load.Load;
import dev.orderproducer.load.LoadTopic;
import dev.orderproducer.load.Mismatch;
import dev.orderproducer.load.OrderHash;
import dev.orderproducer.load.StoredLoad;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.plan.feed.FeedFlags;
import dev.orderproducer.plan.feed.FileFacts;
import dev.orderproducer.plan.feed.KnownFiles;
import dev.orderproducer.plan.feed.Matching;
import dev.orderproducer.plan.feed.OncePer;
import dev.orderproducer.plan.feed.Prefix;
import dev.orderproducer.plan.feed.SentKeys;
import dev.orderproducer.plan.feed.Survey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Plans a feed. It first surveys all files, and finds out which of their new orders' keys have been
 * sent. Then {@link FeedFiles} takes each file in turn.
 */
final class FeedPlanner {
  private final Checker checker;
  private final Cluster cluster;
  private final Load load;
  private final FeedFlags flags;
  private final PlanningReport results;
  private final SentKeys sentKeys = new SentKeys(Runtime.getRuntime().maxMemory());

  private final List<SurveyedFile.Read> readWithEmptyItems = new ArrayList<>();
  private final StoredLoad stored;
  private final Encoding duringSurvey;
  private OrderHash.Hasher hasher;

  FeedPlanner(Checker checker, StoredLoad stored, PlanningReport results) {
    this.checker = checker;
    this.cluster = checker.cluster;
    this.load = checker.job.load().orElseThrow();
    this.flags = checker.job.feed().orElseThrow();
    this.results = results;
    this.stored = stored;
    stored.feed().ifPresent(this::requireSameFlagsAndTopics);
    FeedRecord record = recordBeforeRun(List.of());
    this.duringSurvey = checker.encodingAfter(earlierRuns(record, List.of()));
    this.hasher = duringSurvey.newHasher(record);
  }

  CheckedInputs check() {
    KnownFiles known = KnownFiles.of(stored.files(), flags.oncePer().comparesKeys());
    List<SurveyedFile> files =
        checker.job.inputs().stream().map(file -> survey(file, known)).toList();
    List<SurveyedFile.Read> readable =
        files.stream()
            .filter(SurveyedFile.Read.class::isInstance)
            .map(SurveyedFile.Read.class::cast)
            .toList();

    FeedUpgrade upgrade =
        new FeedUpgrade(
            load, known, Stream.concat(readable.stream(), readWithEmptyItems.stream()).toList());
    upgrade.adoptSeparateLoads();
    FeedRecord record = recordBeforeRun(upgrade.adopted());
    EarlierRuns earlier = earlierRuns(record, upgrade.adopted());
    Encoding encoding = checker.encodingAfter(earlier);
    Checker.requireSameEncoding(encoding, earlier.topicIds().keySet());
    requireFitForCompaction(readable);
    if (flags.oncePer().comparesKeys()) {
      // The separate loads that the feed has just taken over may have written their keys otherwise.
      if (!encoding.equals(duringSurvey)) {
        hasher = encoding.newHasher(record);
        readable.stream()
            .filter(SurveyedFile.Read::hasUncoveredOrders)
            .forEach(file -> indexAgain(file.source(), file.facts(), known));
      }
      findSentKeys(readable, record.keys(), upgrade);
    }

    FeedFiles planned = new FeedFiles(checker, known, sentKeys, hasher, earlier, readable, results);
    List<Delivery> deliveries = planned.addAll(files);
    // Missing keys are stored at the first chance, because their files may be gone by the next.
    boolean writes = !deliveries.isEmpty() || (upgrade.addsKeys() && !results.hasRefusedAFile());
    return new CheckedInputs(
        deliveries,
        Optional.of(
            new FeedPlan(
                record,
                flags.oncePer().comparesKeys(),
                writes ? upgrade.updates() : List.of(),
                encoding)),
        planned.rejects(stored.files(), writes),
        loadsCounted(readable, upgrade.adopted()));
  }

  private void requireSameFlagsAndTopics(FeedRecord feed) {
    EarlierRuns ofFeed = feed.settings().earlierRuns(load.id(), stored.ordersSent());
    new Mismatch(ofFeed).requireSameFeedFlags(feed.settings().flags(), flags.shaping());
    checker.requireSameTopics(ofFeed, ofFeed.topicIds().keySet());
  }

  /** Indexes the file's orders that no stored checkpoint covers. */
  private SurveyedFile survey(OrderSource file, KnownFiles known) {
    try {
      Survey survey = new Survey(known, checker::judgeOf, this::index, cluster.stop());
      FileFacts facts = survey.read(file);
      // The survey left orders out while a checkpoint might still match. It did not match, so read
      // the file again to add their keys.
      if (flags.oncePer().comparesKeys()
          && survey.possiblyCovered() > facts.ordersInLongestPrefix()) {
        indexAgain(file, facts, known);
      }
      file.withEmptyItems().ifPresent(old -> surveyWithEmptyItems(old, facts, known));
      return new SurveyedFile.Read(file, facts);
    } catch (RefusalException e) {
      if (sentKeys.isFull()) {
        throw e;
      }
      return new SurveyedFile.Unreadable(file, e);
    }
  }

  /**
   * Releases up to 0.3.0 read grouped rows differently. If only that reading matches a checkpoint,
   * new orders can be found only by key.
   */
  private void surveyWithEmptyItems(OrderSource old, FileFacts today, KnownFiles known) {
    if (today.orders() == today.ordersInLongestPrefix() || known.all().findAny().isEmpty()) {
      return;
    }
    FileFacts facts = new Survey(known, checker::judgeOf, order -> {}, cluster.stop()).read(old);
    if (facts.ordersInLongestPrefix() <= today.ordersInLongestPrefix()) {
      return;
    }
    readWithEmptyItems.add(new SurveyedFile.Read(old, facts));
    if (flags.oncePer() != OncePer.KEY) {
      EmptyItemsCommitted.refuseIfCovered(
          old,
          Matching.longestPrefix(facts, known).orElseThrow().coverage(),
          "If the key is an order's id, run once with --once-per key, which sends only those."
              + " Otherwise deliver only those rows in a new file, and leave this one out from now"
              + " on.",
          cluster.stop());
    }
  }

  private void indexAgain(OrderSource file, FileFacts facts, KnownFiles known) {
    Coverage covered =
        Matching.longestPrefix(facts, known).map(Prefix::coverage).orElse(Coverage.NONE);
    CheckpointUpdate.split(file, covered, order -> {}, this::index, cluster.stop());
  }

  private void index(Order order) {
    if (flags.oncePer().comparesKeys() && order.key() != null) {
      sentKeys.index(hasher.of(order));
    }
  }

  /** A feed that has no record yet goes on as the separate loads that it takes over were run. */
  private FeedRecord recordBeforeRun(List<Checkpoint> adopted) {
    adopted.forEach(
        separate ->
            checker.requireSameTopics(separate.earlierRuns(), separate.topicIds().keySet()));
    FeedRecord record =
        stored.feed().orElseGet(() -> FeedRecord.beforeFirstCommit(load.id(), flags.shaping()));
    FeedSettings settings = record.settings().withFlags(flags.shaping());
    for (Checkpoint separate :
        adopted.stream()
            .sorted(
                Comparator.comparing(
                    Checkpoint::time, Comparator.nullsLast(Comparator.reverseOrder())))
            .toList()) {
      if (!settings.topicIds().keySet().containsAll(separate.topicIds().keySet())) {
        settings = settings.after(separate, separate.schemas());
      }
    }
    return record.withSettings(settings);
  }

  private EarlierRuns earlierRuns(FeedRecord record, List<Checkpoint> adopted) {
    long orders =
        stored.ordersSent()
            + adopted.stream().mapToLong(separate -> separate.coverage().orders()).sum();
    return record.settings().earlierRuns(load.id(), orders);
  }

  /**
   * On a compacted topic a key's last order wins, so nothing may be skipped or sent late by
   * mistake.
   */
  private void requireFitForCompaction(List<SurveyedFile.Read> files) {
    boolean takesRejects = checker.job.check().rejects().limit().isPresent();
    if (flags.oncePer() != OncePer.ORDER && !(flags.oncePer() == OncePer.FILE && takesRejects)) {
      return;
    }
    files.stream()
        .flatMap(file -> file.facts().topics().stream())
        .filter(checker::isCompacted)
        .findFirst()
        .ifPresent(
            topic -> {
              throw new RefusalException(
                  flags.oncePer() == OncePer.ORDER
                      ? "Topic "
                          + topic
                          + " is compacted, and there a key's earlier value may rightly return,"
                          + " which --once-per order would skip. Give --once-per file if exports"
                          + " never overlap, and otherwise give each new file a load of its own."
                      : "Topic "
                          + topic
                          + " is compacted, and a mended reject would land after newer orders and"
                          + " replace them. Leave out --rejects, so that a bad row holds its file"
                          + " back until it is mended.");
            });
  }

  private void findSentKeys(
      List<SurveyedFile.Read> files, KeyRecords records, FeedUpgrade upgrade) {
    boolean hasNewOrders = files.stream().anyMatch(SurveyedFile.Read::hasUncoveredOrders);
    if (hasNewOrders) {
      new KeyTopic(cluster, load).read(records, sentKeys::addStored);
    }
    upgrade.addMissingKeys(order -> sentKeys.addStored(hasher.of(order)), cluster.stop());
    if (hasNewOrders || upgrade.addsKeys()) {
      upgrade.describeKeysNotSeen().forEach(cluster.notes()::note);
    }
  }

  /** A separate load counts for a file that starts with its orders, or that has its name. */
  private Set<String> loadsCounted(List<SurveyedFile.Read> files, List<Checkpoint> adopted) {
    Set<String> ids = new HashSet<>(Set.of(load.id()));
    files.forEach(file -> ids.add(LoadTopic.separateLoadOf(load, file.facts().name())));
    adopted.forEach(separate -> ids.add(separate.loadId()));
    return ids;
  }
}
