package dev.orderproducer.publish.outcome;

import dev.orderproducer.plan.FilePlan;

/**
 * What a run has done with one input.
 *
 * @param committed how many of its orders this run has committed
 * @param counted how many it counts as added or updated, which in a plan are all that it would send
 * @param repeatsAreCommitted whether this run has committed all that it planned for this input and
 *     every earlier one
 */
public record FileTotal(
    FilePlan planned, long committed, long counted, boolean repeatsAreCommitted) {
  /** An order that repeats another of this run is skipped only once that one is committed. */
  public long skipped() {
    return planned.skipped().committed() + (repeatsAreCommitted ? planned.skipped().repeated() : 0);
  }

  public long updated() {
    return planned.rows().updatesAmongFirst(counted);
  }

  public long added() {
    return counted - updated();
  }

  public long pending() {
    return planned.input().orders() - skipped() - committed;
  }

  /** Scripts depend on these words. */
  public String outcome() {
    if (planned.refusal().isPresent()) {
      return "refused";
    }
    if (pending() > 0 || planned.waitsForRefusedFile()) {
      return committed > 0 ? "partial" : "pending";
    }
    if (committed > 0) {
      return "committed";
    }
    return planned.input().orders() == 0 ? "empty" : "already-loaded";
  }
}
