package dev.orderproducer.publish.outcome;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.load.SchemaUse;
import dev.orderproducer.plan.FileResult;
import dev.orderproducer.run.RefusalException;
import dev.orderproducer.wording.Count;
import java.util.List;
import java.util.function.ObjLongConsumer;

/**
 * The figures of a run.
 *
 * @param skipped the orders that earlier runs committed
 * @param files those of a per-file load, in the order of sending
 */
public record Totals(
    InputSummary input,
    long skipped,
    List<SchemaUse> schemas,
    Commits commits,
    List<FileResult> files) {
  public static final Totals NONE =
      new Totals(InputSummary.UNREAD, 0, List.of(), new Commits(), List.of());

  /** The good orders in the input. */
  public long orders() {
    return input.orders();
  }

  /** Those that this run committed. */
  public long committed() {
    return commits.partitions().stream().mapToLong(PartitionTotal::orders).sum();
  }

  /** Those that are known neither to earlier runs nor to this one as committed. */
  public long pending() {
    return orders() - skipped - committed();
  }

  public long refusedFiles() {
    return files.stream().filter(file -> file.refusal().isPresent()).count();
  }

  /** With how many of each one's orders this run has committed. */
  public void forEachFile(ObjLongConsumer<FileResult> action) {
    long left = committed();
    for (FileResult file : files) {
      action.accept(file, Math.min(left, file.input().toSend()));
      left -= Math.min(left, file.input().toSend());
    }
  }

  public void requireNoFileRefused() {
    if (refusedFiles() > 0) {
      throw new RefusalException(
          "Refused " + refusedFiles() + " of " + Count.of(files.size(), "file") + ".");
    }
  }
}
