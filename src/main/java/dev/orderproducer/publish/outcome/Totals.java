package dev.orderproducer.publish.outcome;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.load.SchemaUse;
import java.util.List;

/**
 * The figures of a run.
 *
 * @param skipped the orders that earlier runs committed
 */
public record Totals(InputSummary input, long skipped, List<SchemaUse> schemas, Commits commits) {
  public static final Totals NONE = new Totals(InputSummary.UNREAD, 0, List.of(), new Commits());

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
}
