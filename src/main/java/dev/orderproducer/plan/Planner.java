package dev.orderproducer.plan;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.Checker;
import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.check.RepeatedCheck;
import dev.orderproducer.check.SentKeys;
import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.guard.Guards;
import dev.orderproducer.guard.RunFacts;
import dev.orderproducer.job.Job;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.ledger.Checkpoints;
import dev.orderproducer.ledger.Entry;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Match;
import dev.orderproducer.ledger.Matcher;
import dev.orderproducer.ledger.NextCheckpoint;
import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.Prefix;
import dev.orderproducer.ledger.RejectFinder;
import dev.orderproducer.ledger.Settings;
import dev.orderproducer.ledger.Shape;
import dev.orderproducer.ledger.StoredKeys;
import dev.orderproducer.ledger.Survey;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Plans one run of any kind, from top to bottom. It only asks. */
public final class Planner {
  private final Job job;
  private final Terms terms;
  private final Cluster cluster;
  private final TargetTopics topics;
  private final Ledger ledger;
  private final PlanningReport report;
  private final Checkpoints checkpoints;
  private final Checker checker;
  private final RejectFinder rejectFinder;
  private final List<MatchedInput> matched = new ArrayList<>();
  private final Map<Integer, RefusalException> unreadable = new HashMap<>();
  private final List<CheckedInput> accepted = new ArrayList<>();
  private final List<Delivery> deliveries = new ArrayList<>();
  private final RejectsUpdate rejects;
  private final Guards guards;

  public Planner(
      Job job, Cluster cluster, TargetTopics topics, Ledger ledger, PlanningReport report) {
    this.job = job;
    this.terms = job.terms();
    this.cluster = cluster;
    this.topics = topics;
    this.ledger = ledger;
    this.report = report;
    this.checkpoints = new Checkpoints(ledger, job.inputs());
    this.checker = new Checker(job, cluster, topics, ledger);
    this.rejectFinder = new RepeatedCheck(job, topics);
    this.rejects = new RejectsUpdate(ledger, checkpoints);
    this.guards =
        new Guards(
            new RunFacts(job, cluster, topics, ledger, checkpoints, checker.encoding(), matched));
  }

  /** Reads all input. Throws the run's refusal, but not that of one file of a feed. */
  public Plan plan() {
    List<KeyBackfill> backfills = checkAll();
    // Missing keys are stored at the first chance, because their files may be gone by the next.
    boolean writes = !deliveries.isEmpty() || (!backfills.isEmpty() && !report.hasRefusedAFile());
    return new Plan(
        nextLedger(),
        checker.encoding(),
        writes ? backfills : List.of(),
        List.copyOf(deliveries),
        rejects.result(terms, writes),
        writes ? Preparations.of(job, cluster, topics, deliveries) : Preparations.NONE);
  }

  /** The inputs that have something to send, for a run that asks no cluster. */
  public List<CheckedInput> dryRun() {
    var unused = checkAll();
    return deliveries.stream().map(Delivery::checked).toList();
  }

  /** The run asks these guards about the plan's topics itself, so that it can overlap the wait. */
  public Guards guards() {
    return guards;
  }

  private List<KeyBackfill> checkAll() {
    guards.judgeLedger();
    Optional<KeyLookup> keys =
        terms.oncePer().comparesKeys()
            ? Optional.of(new KeyLookup(job, cluster, ledger, checkpoints, checker.encoding()))
            : Optional.empty();
    Optional<SentKeys> sentKeys = keys.map(lookup -> lookup.sentKeys);
    matchAll(keys);
    List<KeyBackfill> backfills =
        keys.map(lookup -> lookup.markSentKeys(matched)).orElse(List.of());
    NextCheckpoints next = new NextCheckpoints(terms, ledger, checkpoints, matched);
    Iterator<MatchedInput> readable = matched.iterator();
    for (int index = 0; index < job.inputs().size(); index++) {
      try {
        if (unreadable.containsKey(index)) {
          throw unreadable.get(index);
        }
        plan(withPlannedCheckpoints(readable.next()), sentKeys, next);
      } catch (RefusalException e) {
        report.refuse(index, job.inputs().get(index), throwUnlessOfOneFile(e, sentKeys));
      }
    }
    guards.judgeRun(accepted);
    if (!deliveries.isEmpty()) {
      // The files that are committed now fix the flags for those that are refused.
      report.restrict(nextLedger().fixedFlags());
    }
    return backfills;
  }

  private void matchAll(Optional<KeyLookup> keys) {
    boolean nothingToMatch = ledger.checkpoints().isEmpty() && job.inputs().size() == 1;
    Consumer<Order> unclaimed =
        keys.<Consumer<Order>>map(lookup -> lookup::expect).orElse(order -> {});
    for (int index = 0; index < job.inputs().size(); index++) {
      OrderSource input = job.inputs().get(index).readBy(ledger.settings().rules());
      try {
        Match match =
            nothingToMatch
                ? new Match.New(Survey.UNREAD)
                : Matcher.match(input, checkpoints, rejectFinder, unclaimed, cluster.stop());
        matched.add(new MatchedInput(index, input, match));
      } catch (RefusalException e) {
        unreadable.put(index, throwUnlessOfOneFile(e, keys.map(lookup -> lookup.sentKeys)));
      }
    }
  }

  /** Returns a refusal that concerns one file of a feed, and throws one that ends the whole run. */
  private RefusalException throwUnlessOfOneFile(RefusalException why, Optional<SentKeys> sentKeys) {
    if (!terms.isFeed() || sentKeys.filter(SentKeys::isFull).isPresent()) {
      throw why;
    }
    return why;
  }

  /** A file may be the copy of an earlier one in this run. */
  private MatchedInput withPlannedCheckpoints(MatchedInput input) {
    return input.match().hasUncoveredOrders()
            && checkpoints.anyPlannedMayStart(input.match().survey())
        ? new MatchedInput(
            input.index(),
            input.source(),
            Matcher.match(input.source(), checkpoints, rejectFinder, cluster.stop()))
        : input;
  }

  private void plan(MatchedInput input, Optional<SentKeys> sentKeys, NextCheckpoints next) {
    if (waitsForRefusedFile(input.match())) {
      report.holdBack(input);
      return;
    }
    CheckedInput checked = checker.check(input, sentKeys);
    requireSound(checked);
    guards.judge(checked);
    checker.checkAgainIfOverLimits(checked).ifPresent(this::requireSound);
    Optional<Entry> entry = checked.match().prefix().map(Prefix::entry);
    if (checked.hasNewOrders()) {
      checked.encoding().schemas().choose(checked.topics());
      sentKeys.ifPresent(SentKeys::acceptFile);
      NextCheckpoint checkpoint = next.plan(checked);
      deliveries.add(new Delivery(checked, checkpoint));
      entry = Optional.of(checkpoint.entry());
    }
    accepted.add(checked);
    report.accept();
    rejects.add(checked, entry);
  }

  private void requireSound(CheckedInput checked) {
    report.add(checked);
    checked.requireSound();
  }

  /** On a compacted topic, the refused file's older values would otherwise land last. */
  private boolean waitsForRefusedFile(Match match) {
    return report.hasRefusedOrders()
        && !(match instanceof Match.Loaded)
        && match.survey().topics().stream().anyMatch(topics::isCompacted);
  }

  private Ledger nextLedger() {
    Ledger next = ledger.under(terms);
    Settings settings =
        next.settings().withPartitioner(checker.encoding().placement().partitioner());
    // Without keys, a copy of an overwritten file could no longer be told from a new one.
    if (deliveries.stream().anyMatch(delivery -> !delivery.checkpoint().replaces().isEmpty())) {
      settings =
          settings.closing(
              Stream.of(OncePer.values()).filter(choice -> !choice.comparesKeys()).toList());
    }
    StoredKeys keys = next.keys();
    if (keys.types() == null
        && terms.flags().keyHasSeveralFields()
        && terms.oncePer().comparesKeys()) {
      keys =
          Stream.concat(
                  MatchedInput.shapesOfCommitted(matched),
                  deliveries.stream()
                      .flatMap(delivery -> delivery.checked().keys().shape().stream()))
              .findFirst()
              .map(Shape::keyTypes)
              .map(keys::withTypes)
              .orElse(keys);
    }
    return next.with(settings).with(keys);
  }
}
