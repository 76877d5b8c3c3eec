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
import dev.orderproducer.ledger.FlagChanges;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Match;
import dev.orderproducer.ledger.Matcher;
import dev.orderproducer.ledger.NextCheckpoint;
import dev.orderproducer.ledger.OtherChoices;
import dev.orderproducer.ledger.Prefix;
import dev.orderproducer.ledger.RejectFinder;
import dev.orderproducer.ledger.Survey;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.problem.Advice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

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
  private final List<CheckedInput> checked = new ArrayList<>();
  private final List<CheckedInput> accepted = new ArrayList<>();
  private final List<Delivery> deliveries = new ArrayList<>();
  private final RejectsUpdate rejects;
  private final Guards guards;
  private boolean nothingHasChanged;

  public Planner(
      Job job, Cluster cluster, TargetTopics topics, Ledger ledger, PlanningReport report) {
    this.job = job;
    this.terms = job.terms();
    this.cluster = cluster;
    this.topics = topics;
    this.ledger = ledger;
    this.report = report;
    this.checkpoints =
        new Checkpoints(terms.usesCheckpoints() ? ledger : ledger.with(List.of()), job.inputs());
    this.checker = new Checker(job, cluster, topics, ledger);
    this.rejectFinder = new RepeatedCheck(job, topics);
    this.rejects = new RejectsUpdate(terms, ledger, checkpoints);
    this.guards =
        new Guards(
            new RunFacts(
                job, cluster, topics, ledger, checkpoints, checker.encoding(), matched, checked));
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
        rejects.result(writes),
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
    List<KeyBackfill> backfills;
    try {
      backfills = matchAndCheckInputs();
    } catch (SentKeys.HeapTooSmallException e) {
      throw new KeyHeap(job).tooSmall(cluster.stop());
    }
    guards.judgeRun(accepted);
    if (!deliveries.isEmpty()) {
      // The files that are committed now fix the flags for those that are refused.
      report.restrict(new FlagChanges(nextLedger(), terms).fixedFlags());
    }
    report.tellOfDroppedChanges(
        () -> new OtherChoices(ledger, terms, false).offerFollowingChanges());
    if (terms.sendsTombstones() && !terms.usesCheckpoints()) {
      report.tellOfTombstonesForUnknownKeys();
    }
    return backfills;
  }

  /** The table of keys lives only this long, since the send needs its room. */
  private List<KeyBackfill> matchAndCheckInputs() {
    Optional<KeyLookup> keys =
        terms.oncePer().comparesKeys()
            ? Optional.of(new KeyLookup(job, cluster, ledger, checkpoints, checker.encoding()))
            : Optional.empty();
    Optional<SentKeys> sentKeys = keys.map(lookup -> lookup.sentKeys);
    matchAll(keys);
    List<KeyBackfill> backfills =
        keys.map(lookup -> lookup.markSentKeys(matched)).orElse(List.of());
    nothingHasChanged = sentKeys.filter(SentKeys::allAreUnchanged).isPresent();
    NextCheckpoints next = new NextCheckpoints(terms, ledger, checkpoints, matched);
    Iterator<MatchedInput> readable = matched.iterator();
    for (int index = 0; index < job.inputs().size(); index++) {
      try {
        if (unreadable.containsKey(index)) {
          throw unreadable.get(index);
        }
        plan(withPlannedCheckpoints(readable.next()), sentKeys, next);
      } catch (RefusalException e) {
        OrderSource file = job.inputs().get(index);
        report.refuse(index, file, withArchiveAdvice(throwUnlessOfOneFile(e), file));
      }
    }
    return backfills;
  }

  private void matchAll(Optional<KeyLookup> keys) {
    boolean nothingToMatch = ledger.isEmpty() && job.inputs().size() == 1;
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
        unreadable.put(index, throwUnlessOfOneFile(e));
      }
    }
  }

  /** Returns a refusal that concerns one file of a feed, and throws one that ends the whole run. */
  private RefusalException throwUnlessOfOneFile(RefusalException why) {
    if (!terms.isFeed()) {
      throw why;
    }
    return why;
  }

  private RefusalException withArchiveAdvice(RefusalException why, OrderSource file) {
    long flagsFrom =
        new FlagChanges(ledger, terms).readsRowsAnew()
            ? Long.MAX_VALUE
            : ledger.history().flagsFrom();
    return checkpoints.at(file).stream()
            .anyMatch(
                old ->
                    !old.isPlanned()
                        && old.entry().isNumbered()
                        && old.entry().number() < flagsFrom)
        ? why.alsoAdvising(
            "A file at this path was loaded with other flags. If this is still that file, it no"
                + " longer reads as it did, so archive it.")
        : why;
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

  private void plan(MatchedInput matchedInput, Optional<SentKeys> sentKeys, NextCheckpoints next) {
    if (waitsForRefusedFile(matchedInput.match())) {
      report.holdBack(matchedInput);
      Advice other = new OtherChoices(ledger, terms, true).offerFollowingChanges();
      cluster
          .notes()
          .note(
              Advice.of("On a compacted topic, a refused file holds back those after it.")
                  .then(other)
                  .toString());
      return;
    }
    CheckedInput input =
        nothingHasChanged && matchedInput.match().survey().everyRowIsAnOrder()
            ? checker.unchanged(matchedInput)
            : checker.check(matchedInput, sentKeys);
    checked.add(input);
    requireSound(input);
    guards.judge(input);
    checker.checkAgainIfOverLimits(input).ifPresent(this::requireSound);
    sentKeys.ifPresent(SentKeys::acceptFile);
    Optional<NextCheckpoint> checkpoint =
        input.hasNewOrders() && terms.usesCheckpoints()
            ? Optional.of(next.plan(input))
            : Optional.empty();
    if (checkpoint.isPresent() || input.summary().toSend() > 0) {
      input.encoding().schemas().choose(input.topics());
      deliveries.add(new Delivery(input, checkpoint));
    }
    accepted.add(input);
    report.accept();
    rejects.add(
        input,
        checkpoint.map(NextCheckpoint::entry).or(() -> input.match().prefix().map(Prefix::entry)));
  }

  private void requireSound(CheckedInput input) {
    report.add(input);
    input.requireSound();
  }

  /** On a compacted topic, the refused file's older values would otherwise land last. */
  private boolean waitsForRefusedFile(Match match) {
    return report.hasRefusedOrders()
        && terms.usesCheckpoints()
        && !(match instanceof Match.Loaded)
        && match.survey().topics().stream().anyMatch(topics::isCompacted);
  }

  private Ledger nextLedger() {
    return NextLedger.of(ledger, terms, checker.encoding().placement(), matched, deliveries);
  }
}
