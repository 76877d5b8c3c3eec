package dev.orderproducer.guard;

import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Terms;

/** A feed's checkpoints mean nothing to a load of one input, and the reverse. */
final class OtherKindOfLoad implements Guard.OfLedger {
  @Override
  public void judge(RunFacts run) {
    Ledger ledger = run.ledger();
    if (ledger.kind() != Terms.Kind.PLAIN && ledger.kind() != run.terms().kind()) {
      throw Refusals.unlike(
          ledger.earlierRuns(),
          "it was run " + (ledger.isFeed() ? "with" : "without") + " --per-file",
          "Rerun it as it was. If this is a different set of orders, give it a new --load-id");
    }
  }
}
