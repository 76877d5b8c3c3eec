package dev.orderproducer.plan;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.UnfinishedRow;
import dev.orderproducer.plan.feed.Skipped;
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
    Optional<String> sameAs,
    long waitingBytes,
    Optional<RefusalException> refusal,
    boolean waitsForRefusedFile) {

  /**
   * A growing file whose last row will never be finished counts as refused, after its whole rows.
   */
  static FilePlan of(
      OrderSource file, InputSummary input, Skipped skipped, Optional<String> sameAs) {
    List<UnfinishedRow> unfinished = file.unfinishedRows();
    return new FilePlan(
        file.name(),
        input,
        skipped,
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
        Optional.empty(),
        0,
        Optional.of(why),
        false);
  }

  static FilePlan waitsForRefusedFile(OrderSource file, long orders, Skipped covered) {
    return new FilePlan(
        file.name(),
        InputSummary.unchecked(orders),
        covered,
        Optional.empty(),
        0,
        Optional.empty(),
        true);
  }

  FilePlan withRefusal(RefusalException why) {
    return new FilePlan(
        file, input, skipped, sameAs, waitingBytes, Optional.of(why), waitsForRefusedFile);
  }
}
