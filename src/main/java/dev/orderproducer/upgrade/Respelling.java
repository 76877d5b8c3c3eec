package dev.orderproducer.upgrade;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Checkpoints;
import dev.orderproducer.ledger.Coverage;
import dev.orderproducer.ledger.Gap;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.LoadDigest;
import dev.orderproducer.ledger.Matcher;
import dev.orderproducer.ledger.Prefix;
import dev.orderproducer.ledger.RejectFinder;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.ReadingRules;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * A checkpoint that was made by other reading rules than its load's may no longer match its file.
 * This finds its orders by its own rules, and digests the same rows by the load's.
 */
final class Respelling {
  private final Ledger ledger;
  private final ReadingRules rules;
  private final RejectFinder rejectFinder;
  private final StopSignal stop;

  Respelling(Ledger ledger, RejectFinder rejectFinder, StopSignal stop) {
    this.ledger = ledger;
    this.rules = ledger.settings().rules();
    this.rejectFinder = rejectFinder;
    this.stop = stop;
  }

  /** Returns the same checkpoints, of which those that a file shows are restated. */
  List<Checkpoint> of(List<Checkpoint> checkpoints, List<OrderSource> files) {
    IdentityHashMap<Checkpoint, Checkpoint> restated = new IdentityHashMap<>();
    checkpoints.stream()
        .filter(checkpoint -> !checkpoint.rules().equals(rules))
        .collect(groupingBy(Checkpoint::rules))
        .forEach(
            (oldRules, old) -> {
              Checkpoints known = new Checkpoints(ledger.with(old), List.of());
              for (OrderSource file : files) {
                if (file.readsDifferently(oldRules, rules)) {
                  Matcher.match(file.readBy(oldRules), known, rejectFinder, stop)
                      .survey()
                      .prefixes()
                      .forEach(
                          found ->
                              restated.computeIfAbsent(
                                  found.checkpoint(), key -> restate(found, file)));
                }
              }
            });
    return checkpoints.stream().map(old -> restated.getOrDefault(old, old)).toList();
  }

  private Checkpoint restate(Prefix found, OrderSource file) {
    Coverage old = found.checkpoint().coverage();
    Set<Long> ordersBeforeGaps = old.knownGaps().stream().map(Gap::orders).collect(toSet());
    LoadDigest digest = new LoadDigest();
    List<Gap> gaps = new ArrayList<>();
    List<String> firstOrder = new ArrayList<>();
    found
        .covered()
        .readIn(
            file.readBy(rules),
            order -> {
              if (digest.orders() == 0) {
                firstOrder.add(LoadDigest.shortDigestOf(order));
              }
              if (ordersBeforeGaps.contains(digest.orders())) {
                gaps.add(new Gap(digest.orders(), LoadDigest.shortDigestOf(order)));
              }
              digest.add(order);
            },
            order -> {},
            stop);
    return found
        .checkpoint()
        .restated(
            found.entry().withFirstOrder(firstOrder.get(0)),
            new Coverage(
                old.orders(), digest.hex(), old.hasUnknownGaps() ? null : gaps, old.rejected()),
            rules);
  }
}
