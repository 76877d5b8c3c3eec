package dev.orderproducer.plan;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.InputSummary;
import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.check.RowRoles;
import dev.orderproducer.check.Skipped;
import dev.orderproducer.ledger.Entry;
import dev.orderproducer.ledger.Prefix;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.UnfinishedRow;
import java.util.List;
import java.util.Optional;

/**
 * What the plan has for one input.
 *
 * @param sameAs the file under whose name all of its orders are loaded, if that is another
 * @param waitingBytes those of a growing file's unfinished row
 * @param waitsForRefusedFile whether it waits for a refused file before it
 */
public record FilePlan(
    String file,
    InputSummary input,
    Skipped skipped,
    RowRoles rows,
    Optional<String> sameAs,
    long waitingBytes,
    Optional<RefusalException> refusal,
    boolean waitsForRefusedFile) {

  /**
   * A growing file whose last row will never be finished counts as refused, after its whole rows.
   */
  static FilePlan of(CheckedInput checked) {
    OrderSource file = checked.source();
    List<UnfinishedRow> unfinished = file.unfinishedRows();
    Optional<String> sameAs =
        checked
            .match()
            .prefix()
            .map(Prefix::entry)
            .filter(
                entry ->
                    !checked.hasNewOrders()
                        && !entry.firstOrders().isEmpty()
                        && !entry.standsAt(file))
            .map(Entry::pathOrName);
    return new FilePlan(
        file.name(),
        checked.summary(),
        checked.skipped(),
        checked.rows(),
        sameAs,
        unfinished.stream().mapToLong(UnfinishedRow::bytes).sum(),
        unfinished.stream()
            .flatMap(row -> row.whyStuck().stream())
            .findFirst()
            .map(problem -> new RefusalException(problem + ".")),
        false);
  }

  static FilePlan refused(OrderSource file, RefusalException why) {
    return new FilePlan(
        file.name(),
        InputSummary.unchecked(0),
        Skipped.NONE,
        new RowRoles(),
        Optional.empty(),
        0,
        Optional.of(why),
        false);
  }

  static FilePlan waitsForRefusedFile(MatchedInput input) {
    return new FilePlan(
        input.source().name(),
        InputSummary.unchecked(input.match().survey().orders()),
        Skipped.coveredIn(input.match()),
        new RowRoles(),
        Optional.empty(),
        0,
        Optional.empty(),
        true);
  }

  FilePlan withRefusal(RefusalException why) {
    return new FilePlan(
        file, input, skipped, rows, sameAs, waitingBytes, Optional.of(why), waitsForRefusedFile);
  }
}
