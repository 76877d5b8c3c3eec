package dev.orderproducer.guard;

import dev.orderproducer.ledger.OncePer;

/** A choice of {@code --once-per} would send orders twice if the feed has dropped what it needs. */
final class ClosedChoice implements Guard.OfLedger {
  @Override
  public void judge(RunFacts run) {
    OncePer choice = run.terms().oncePer();
    if (run.ledger().history().closedChoices().contains(choice)) {
      throw Refusals.unlike(
          run.ledger().earlierRuns(),
          "it no longer knows enough of them "
              + (OncePer.typed().contains(choice)
                  ? "for --once-per " + choice
                  : "to run without --once-per"),
          "Rerun it with the --once-per that it had. " + Refusals.newLoadId(run.terms()));
    }
  }
}
