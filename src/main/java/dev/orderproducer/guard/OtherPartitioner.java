package dev.orderproducer.guard;

import dev.orderproducer.check.Placement;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.lifecycle.RefusalException;
import java.util.Optional;

/** The client obeys {@code partitioner.class}, so that must name the partitioner of the load. */
final class OtherPartitioner implements Guard.OfLedger {
  @Override
  public void judge(RunFacts run) {
    Placement placement = run.encoding().placement();
    Flags flags = run.terms().flags();
    Optional<String> named = flags.valueOf(LoadFlag.PARTITIONER_CLASS);
    if (!named.equals(placement.partitionerClass())) {
      throw RefusalException.provisional(
          "Load %s began with the partitioner %s; rerun it with %s partitioner.class."
              .formatted(
                  run.ledger().loadId(),
                  placement.partitioner(),
                  placement.partitionerClass().isPresent() ? "that" : "no"));
    }
    if (named.isPresent() && flags.valueOf(LoadFlag.PARTITIONER).isPresent()) {
      throw new RefusalException("Set partitioner or partitioner.class, not both.");
    }
  }
}
