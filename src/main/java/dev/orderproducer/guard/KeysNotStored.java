package dev.orderproducer.guard;

/** A feed that knows no files must have the key of every order that it has sent. */
final class KeysNotStored implements Guard.OfLedger {
  @Override
  public void judge(RunFacts run) {
    if (!run.terms().usesCheckpoints() && run.ledger().lacksKeys()) {
      throw Refusals.unlike(
          run.ledger().earlierRuns(),
          "the keys of some are not stored, so it cannot tell which rows have changed",
          "If you still have all its files, name just those in one run with --once-per key, which"
              + " stores their keys. "
              + Refusals.newLoadId(run.terms()));
    }
  }
}
