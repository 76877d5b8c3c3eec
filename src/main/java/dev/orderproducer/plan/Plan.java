package dev.orderproducer.plan;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.Encoding;
import dev.orderproducer.job.Rejects;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.wording.Count;
import java.util.ArrayList;
import java.util.List;

/**
 * What a run would register, create and send. Making it writes nothing.
 *
 * @param ledger as the run would store it before any of its orders
 * @param encoding that of a new input, whose key schemas decide which keys are equal
 * @param backfills are committed before any order
 */
public record Plan(
    Ledger ledger,
    Encoding encoding,
    List<KeyBackfill> backfills,
    List<Delivery> deliveries,
    Rejects.Update rejects,
    Preparations preparations) {

  public boolean writes() {
    return !deliveries.isEmpty() || !backfills.isEmpty();
  }

  public List<CheckedInput> inputsWithNewOrders() {
    return deliveries.stream().map(Delivery::checked).toList();
  }

  /** Says what the run would do besides sending. */
  public List<String> describePreparations() {
    List<String> lines = new ArrayList<>(preparations.describe());
    long keys = backfills.stream().mapToLong(backfill -> backfill.orders().orders()).sum();
    if (keys > 0) {
      lines.add(
          "Would store the keys of " + Count.of(keys, "order") + " that earlier runs committed.");
    }
    return lines;
  }
}
