package dev.orderproducer.plan;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.LoadAdvice;
import dev.orderproducer.check.MendKeys;
import dev.orderproducer.check.Rejects;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.Coverage;
import dev.orderproducer.load.EarlierRuns;
import dev.orderproducer.load.ExpectedCheckpoint;
import dev.orderproducer.load.GapFinder;
import dev.orderproducer.load.Mismatch;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.plan.feed.Skipped;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Plans a run whose files are one input: a load without {@code --per-file}, or no load at all. */
final class InputPlanner {
  /** These decide what a schema makes of an order, so a load with a schema keeps them. */
  private static final Set<String> CONVERSION_FLAGS =
      Set.of("--message", "--time-zone", "--date-format");

  private final Checker checker;
  private final Job job;
  private final PlanningReport results;

  InputPlanner(Checker checker, PlanningReport results) {
    this.checker = checker;
    this.job = checker.job;
    this.results = results;
  }

  CheckedInputs check(Checkpoint stored) {
    OrderSource input = job.inputs().get(0);
    EarlierRuns earlier = stored.earlierRuns();
    Encoding encoding = checker.encodingAfter(earlier);
    boolean gapsAreUnknown = stored.coverage().hasUnknownGaps();
    Resumption resumption = Resumption.from(coverageIn(input, stored));
    MendKeys mendKeys =
        new MendKeys(checker.topics::mayBeCompacted, encoding.schemas().checkingEncoder());
    LoadAdvice advice =
        job.load()
            .map(
                load ->
                    new LoadAdvice(load.id(), CONVERSION_FLAGS, stored.hasBegun(), gapsAreUnknown))
            .orElse(LoadAdvice.NONE);

    CheckedInput checked = checker.check(input, encoding, resumption, mendKeys, advice);
    Skipped skipped =
        resumption.hasMatchedAllCommitted() ? new Skipped(earlier.orders(), 0, 0) : Skipped.NONE;
    Optional<ExpectedCheckpoint> checkpoint =
        job.load()
            .map(
                load ->
                    new ExpectedCheckpoint(
                        load,
                        input.fileName(),
                        stored,
                        resumption,
                        checked.mendsToSend(),
                        encoding.keys().partitioner,
                        Optional.empty()));
    Delivery delivery = new Delivery(input, checked, encoding, checkpoint);
    results.add(FilePlan.of(input, checked.summary(), skipped, Optional.empty()), delivery);

    checked.requireSound();
    if (resumption.hasMatchedAllCommitted()) {
      checker.requirePlainTextAllowed(checked, earlier);
    }
    // An exporter that died at once leaves an empty input, which names no topic.
    if (checked.summary().orders() > 0 && !checker.isDry) {
      checker.requireSameTopics(earlier, checked.topics());
      Checker.requireSameEncoding(encoding, checked.topics());
    }
    if (!resumption.hasMatchedAllCommitted()) {
      input
          .withEmptyItems()
          .ifPresent(
              old ->
                  EmptyItemsCommitted.refuseIfCovered(
                      old,
                      coverageIn(old, stored),
                      "Put only those rows into a new file, under the header, and give that file a"
                          + " new --load-id.",
                      checker.cluster.stop()));
      throw new Mismatch(earlier)
          .otherOrders(checked.summary().orders(), gapsAreUnknown, input.wasTrimmed());
    }
    mendKeys.requireNoneReplacesALaterOrder();
    return new CheckedInputs(
        checked.summary().toSend() > 0 ? List.of(delivery) : List.of(),
        Optional.empty(),
        new Rejects.Replace(checked.rejects()),
        job.load().map(load -> Set.of(load.id())).orElse(Set.of()));
  }

  private Coverage coverageIn(OrderSource input, Checkpoint stored) {
    return stored.coverage().hasUnknownGaps()
        ? GapFinder.locate(
            stored.coverage(), checker.judgeOf(stored), input, checker.cluster.stop())
        : stored.coverage();
  }
}
