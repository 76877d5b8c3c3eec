package dev.orderproducer.plan;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.InputSummary;
import dev.orderproducer.check.LoadAdvice;
import dev.orderproducer.check.Rejects;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.Coverage;
import dev.orderproducer.load.EarlierRuns;
import dev.orderproducer.load.ExpectedCheckpoint;
import dev.orderproducer.load.FeedEntry;
import dev.orderproducer.load.FileCheckpoint;
import dev.orderproducer.load.Load;
import dev.orderproducer.load.OrderHash;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.plan.feed.Conflict;
import dev.orderproducer.plan.feed.FeedFlags;
import dev.orderproducer.plan.feed.FeedRefusals;
import dev.orderproducer.plan.feed.FileFacts;
import dev.orderproducer.plan.feed.FileRules;
import dev.orderproducer.plan.feed.GoodOrders;
import dev.orderproducer.plan.feed.KnownFile;
import dev.orderproducer.plan.feed.KnownFiles;
import dev.orderproducer.plan.feed.Matching;
import dev.orderproducer.plan.feed.OncePer;
import dev.orderproducer.plan.feed.Prefix;
import dev.orderproducer.plan.feed.SentKeys;
import dev.orderproducer.plan.feed.Skipped;
import dev.orderproducer.plan.feed.Survey;
import dev.orderproducer.problem.FixedFlags;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** Plans a feed's files in turn, and holds each against what the earlier ones will commit. */
final class FeedFiles {
  /** A feed that has begun refuses any change to these flags, so no message may advise one. */
  private static final Set<String> FIXED_FLAGS =
      Set.of(
          "--format",
          "--encoding",
          "--key-separator",
          "--key-field",
          "--no-key",
          "--delimiter",
          "--quote",
          "--columns",
          "--skip-lines",
          "--skip-footer",
          "--trim",
          "--no-trim",
          "--rename",
          "--set",
          "--null",
          "--group-into",
          "--message",
          "--time-zone",
          "--date-format",
          "--topic");

  private final Checker checker;
  private final Load load;
  private final FeedFlags flags;
  private final KnownFiles known;
  private final SentKeys sentKeys;
  private final OrderHash.Hasher hasher;
  private final EarlierRuns earlier;
  private final PlanningReport results;

  /**
   * The checkpoints that a file at another path matches, and would lose if they were overwritten.
   */
  private final Set<Integer> neededByCopies = new HashSet<>();

  private final Set<Long> overwritten = new HashSet<>();
  private final List<Delivery> deliveries = new ArrayList<>();
  private final List<Rejects.OfFile> rejects = new ArrayList<>();
  private final Set<Rejects.Continuation> continuations = new HashSet<>();

  /** The numbers of the checkpoints that a file with their own base name continues. */
  private final BitSet continuedByName = new BitSet();

  /** On a compacted topic, the numbers of the checkpoints of the files that have had their turn. */
  private final BitSet checkpointsSoFar = new BitSet();

  FeedFiles(
      Checker checker,
      KnownFiles known,
      SentKeys sentKeys,
      OrderHash.Hasher hasher,
      EarlierRuns earlier,
      List<SurveyedFile.Read> files,
      PlanningReport results) {
    this.checker = checker;
    this.load = checker.job.load().orElseThrow();
    this.flags = checker.job.feed().orElseThrow();
    this.known = known;
    this.sentKeys = sentKeys;
    this.hasher = hasher;
    this.earlier = earlier;
    this.results = results;
    for (SurveyedFile.Read file : files) {
      Matching.longestPrefix(file.facts(), known)
          .filter(
              prefix ->
                  file.facts().isExactly(prefix) && !known.get(prefix.id()).standsAt(file.facts()))
          .ifPresent(prefix -> neededByCopies.add(prefix.id()));
    }
  }

  List<Delivery> addAll(List<SurveyedFile> files) {
    files.forEach(this::add);
    if (!earlier.hasBegun() && !deliveries.isEmpty()) {
      // The files that are committed now fix the flags for those that are refused.
      results.restrict(
          new FixedFlags(
              load.id(),
              flag -> FIXED_FLAGS.contains(flag.name()) && !flag.value().equals(Optional.of("0"))));
    }
    return deliveries;
  }

  /** A refused file leaves neither a checkpoint nor keys, and stops no other by itself. */
  private void add(SurveyedFile file) {
    try {
      if (file instanceof SurveyedFile.Unreadable unreadable) {
        throw unreadable.why();
      }
      add(file.source(), withThisRunsCheckpoints((SurveyedFile.Read) file));
    } catch (RefusalException e) {
      // Refuse the whole run. If a dump's earlier files were committed, a rerun would skip them and
      // miss that an old value comes last.
      if (checker.dumpEndsOnAnOldValue()) {
        throw e;
      }
      results.add(FilePlan.refused(file.source(), e));
    }
  }

  /** Only a file that may be the copy of an earlier one in this run is surveyed again. */
  private FileFacts withThisRunsCheckpoints(SurveyedFile.Read file) {
    if (!file.hasUncoveredOrders() || !known.mayStartWithUnstored(file.facts())) {
      return file.facts();
    }
    Checkpoint stored =
        Matching.longestPrefix(file.facts(), known)
            .map(prefix -> known.get(prefix.id()).stored())
            .orElse(Checkpoint.NONE);
    FileFacts again =
        new Survey(known, checker::judgeOf, order -> {}, checker.cluster.stop())
            .read(file.source());
    // SentKeys lacks the orders that the stored checkpoint covers. So a checkpoint that is planned
    // in this run counts only if it continues that stored one.
    return again.withPrefixes(
        again.prefixes().stream()
            .filter(
                prefix ->
                    known.get(prefix.id()).isStored()
                        || known.get(prefix.id()).stored().equals(stored))
            .toList());
  }

  private void add(OrderSource source, FileFacts facts) {
    Optional<Prefix> prefix = Matching.longestPrefix(facts, known);
    boolean isLoaded = prefix.filter(facts::isExactly).isPresent();
    Optional<KnownFile> start = prefix.map(found -> known.get(found.id()));
    if (flags.oncePer() == OncePer.FILE && facts.topics().stream().anyMatch(checker::isCompacted)) {
      start.ifPresent(loaded -> requireNoValueMayHaveReturned(facts, loaded, isLoaded));
    }
    Skipped covered = start.map(Skipped::coveredBy).orElse(Skipped.NONE);
    if (isLoaded || (facts.orders() == 0 && facts.everyRowIsAnOrder())) {
      noteContinued(source, facts);
      results.add(
          FilePlan.of(
              source, InputSummary.unchecked(facts.orders()), covered, sameAs(start, facts)));
    } else if (results.hasRefusedAFile()
        && facts.topics().stream().anyMatch(checker::isCompacted)) {
      results.add(FilePlan.waitsForRefusedFile(source, facts.orders(), covered));
    } else {
      check(source, facts, prefix);
    }
  }

  /** A file with an older file's rows may be its copy, or may set its keys back to those values. */
  private void requireNoValueMayHaveReturned(
      FileFacts facts, KnownFile loaded, boolean isExactCopy) {
    int number = (int) loaded.entry().number();
    boolean followsNewerFile =
        isExactCopy
            ? checkpointsSoFar.get(number) && checkpointsSoFar.length() > number + 1
            : known.nextNumber() > number + 1;
    if (followsNewerFile && loaded.entry().isNumbered() && !loaded.standsAt(facts)) {
      throw FeedRefusals.valuesMayHaveReturned(loaded);
    }
    checkpointsSoFar.set(number);
  }

  private void check(OrderSource source, FileFacts facts, Optional<Prefix> prefix) {
    Optional<KnownFile> start = prefix.map(found -> known.get(found.id()));
    Checkpoint stored = start.map(KnownFile::stored).orElse(Checkpoint.NONE);
    Encoding encoding = checker.encodingAfter(earlier.continuing(stored));
    Resumption resumption =
        Resumption.digestingWholeInput(prefix.map(Prefix::coverage).orElse(Coverage.NONE));
    FileRules rules =
        new FileRules(flags.oncePer(), sentKeys, hasher, known, checker::isCompacted, start);
    sentKeys.beginFile();
    CheckedInput checked =
        checker.check(
            source,
            encoding,
            resumption,
            rules,
            advice(start.filter(file -> file.coverage().hasUnknownGaps()).isPresent()));
    checked.requireSound();
    GoodOrders good = rules.goodOrders();
    Optional<Conflict> conflict = Matching.conflict(facts, good, known, flags.growing());
    if (conflict.isPresent()) {
      throw FeedRefusals.conflict(conflict.get(), flags);
    }
    checker.requirePlainTextAllowed(checked, earlier);
    encoding.schemas().choose(checked.topics());

    sentKeys.acceptFile();
    noteContinued(source, facts);
    Skipped skipped = start.map(Skipped::coveredBy).orElse(Skipped.NONE).plus(rules.skipped());
    if (!good.anyIsNew()) {
      rejects.add(
          new Rejects.OfFile(
              checked.rejects(), OptionalLong.of(start.orElseThrow().entry().number())));
      results.add(FilePlan.of(source, checked.summary(), skipped, sameAs(start, facts)));
      return;
    }
    FeedEntry entry = entryFor(facts, prefix, good);
    Delivery delivery =
        new Delivery(
            source,
            checked,
            encoding,
            Optional.of(
                new ExpectedCheckpoint(
                    load,
                    facts.name(),
                    stored,
                    resumption,
                    checked.mendsToSend(),
                    encoding.keys().partitioner,
                    Optional.of(entry))));
    deliveries.add(delivery);
    checkpointsSoFar.set((int) entry.number());
    rejects.add(new Rejects.OfFile(checked.rejects(), OptionalLong.of(entry.number())));
    known.add(
        new KnownFile(
            resumption.foreseenCoverage(),
            entry.afterSending(checked.summary().toSend(), flags.oncePer().comparesKeys()),
            facts.name(),
            stored));
    results.add(FilePlan.of(source, checked.summary(), skipped, Optional.empty()), delivery);
  }

  private LoadAdvice advice(boolean gapsAreUnknown) {
    return new LoadAdvice(load.id(), FIXED_FLAGS, earlier.hasBegun(), gapsAreUnknown);
  }

  /** A checkpoint is overwritten only by a file at its own path that continues it. */
  private FeedEntry entryFor(FileFacts facts, Optional<Prefix> prefix, GoodOrders good) {
    List<String> firstOrders =
        Stream.concat(
                prefix.stream()
                    .flatMap(found -> known.get(found.id()).entry().firstOrders().stream()),
                Stream.of(good.first()))
            .distinct()
            .toList();
    return prefix
        .filter(
            found -> !neededByCopies.contains(found.id()) && known.get(found.id()).standsAt(facts))
        .map(found -> known.get(found.id()).entry())
        .filter(old -> overwritten.add(old.number()))
        .map(
            old ->
                new FeedEntry(
                    old.number(),
                    facts.path(),
                    firstOrders,
                    old.sent(),
                    old.withoutKeys(),
                    old.adopted()))
        .orElseGet(() -> new FeedEntry(known.nextNumber(), facts.path(), firstOrders, 0, 0, null));
  }

  private static Optional<String> sameAs(Optional<KnownFile> start, FileFacts facts) {
    return start.filter(file -> !file.standsAt(facts)).map(KnownFile::pathOrName);
  }

  private void noteContinued(OrderSource source, FileFacts facts) {
    for (Prefix prefix : facts.prefixes()) {
      KnownFile continued = known.get(prefix.id());
      continuations.add(new Rejects.Continuation(continued.entry().number(), source.name()));
      if (continued.name().equals(facts.name())) {
        continuedByName.set((int) continued.entry().number());
      }
    }
  }

  Rejects.Update rejects(List<FileCheckpoint> stored, boolean runWrites) {
    BitSet kept = new BitSet();
    stored.forEach(file -> kept.set((int) file.entry().number()));
    // A run that commits nothing does not take over a separate load either.
    List<Rejects.OfFile> added =
        rejects.stream()
            .map(
                file ->
                    !runWrites && !kept.get((int) file.checkpoint().orElseThrow())
                        ? new Rejects.OfFile(file.lines(), OptionalLong.empty())
                        : file)
            .toList();
    kept.andNot(continuedByName);
    return new Rejects.Merge(load.id(), added, kept, continuations);
  }
}
