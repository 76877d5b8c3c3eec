package dev.orderproducer.guard;

import dev.orderproducer.ledger.FlagChanges;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.LoadFlag;
import java.util.List;

/** With other flags, old orders would look new, or new ones would be written unlike the old. */
final class ChangedFlags implements Guard.OfLedger {
  @Override
  public void judge(RunFacts run) {
    Ledger ledger = run.ledger();
    List<LoadFlag> changed = new FlagChanges(ledger, run.terms()).refused();
    if (changed.isEmpty()) {
      return;
    }
    throw Refusals.unlike(
        ledger.earlierRuns(),
        "%s with %s, and this run has %s"
            .formatted(
                ledger.isFeed() ? "its files were read" : "they were converted",
                ledger.settings().flags().asTyped(changed),
                run.terms().flags().asTyped(changed)),
        "Rerun it with the flags that it had"
            + (ledger.isFeed() ? ". " + Refusals.newLoadId(run.terms()) : ""));
  }
}
