package dev.orderproducer.guard;

import dev.orderproducer.ledger.EarlierRuns;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.ledger.SchemaHistory;
import dev.orderproducer.ledger.SchemaUse;
import dev.orderproducer.order.WireFormat;
import java.util.Optional;

/**
 * A feed of changes compares rows as they are read. If a new schema takes a field that was dropped,
 * the rows that have not changed would stay without it.
 */
final class DroppedFields implements Guard.OfLedger {
  @Override
  public void judge(RunFacts run) {
    if (run.terms().usesCheckpoints()
        || run.terms().sendsTombstones()
        || !run.ledger().settings().flags().has(LoadFlag.DROP_UNKNOWN)) {
      return;
    }
    EarlierRuns earlier = run.ledger().earlierRuns();
    SchemaHistory now = run.encoding().schemas().history(earlier.topicIds().keySet());
    for (String topic : earlier.topicIds().keySet()) {
      Optional<SchemaUse> stored = earlier.schemas().latest(topic, WireFormat.Part.VALUE);
      if (stored.isPresent()
          && !stored
              .map(SchemaUse::id)
              .equals(now.latest(topic, WireFormat.Part.VALUE).map(SchemaUse::id))) {
        throw Refusals.unlike(
            earlier,
            "--drop-unknown has cut them to %s, and unchanged rows would lack what another schema adds"
                .formatted(stored.get().describe()),
            "Rerun it with --schema %s. %s"
                .formatted(stored.get().asFlagValue(), Refusals.newLoadId(run.terms())));
      }
    }
  }
}
