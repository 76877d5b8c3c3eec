package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.ledger.FlagChanges;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.problem.Advice;
import java.util.List;

/**
 * Once the key comes from another column, a loaded file may still read, and all of its orders would
 * go out again under wrong keys. Only the run that changes the flags can tell, so it is refused
 * whole.
 */
final class MovedKeyColumn implements Guard.OfRun {
  @Override
  public void judge(RunFacts run, List<CheckedInput> inputs) {
    if (!new FlagChanges(run.ledger(), run.terms()).mayTakeKeysFromOtherColumns()) {
      return;
    }
    for (CheckedInput input : inputs) {
      if (input.summary().toSend() > 0
          && input.skipped().committed() == 0
          && run.checkpoints().at(input.source()).stream().anyMatch(old -> !old.isPlanned())) {
        throw RefusalException.provisional(
            input.source().name()
                + ": a file at this path was loaded with other columns, and under these flags none"
                + " of its keys is known.",
            Advice.of(
                "If it is still that file, archive it with the other loaded ones. If it is a new"
                    + " one, give it another name for this run."));
      }
    }
  }
}
