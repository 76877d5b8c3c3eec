package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.ledger.EarlierRuns;
import dev.orderproducer.ledger.Match;
import dev.orderproducer.lifecycle.RefusalException;

/** A load of one input knows its orders only by their place, so its input must start with them. */
final class OtherOrders implements Guard.OfInput {
  @Override
  public void judge(RunFacts run, CheckedInput input) {
    if (!(input.match() instanceof Match.Differs differs)) {
      return;
    }
    EarlierRuns earlier = differs.from().earlierRuns();
    long orders = input.summary().orders();
    for (String topic : earlier.topicIds().keySet()) {
      // An exporter that died at once leaves an empty input, which names no topic.
      if (orders > 0 && !input.topics().contains(topic)) {
        throw otherTopic(earlier, topic);
      }
    }
    boolean fewer = orders < earlier.orders();
    throw Refusals.unlike(
        earlier,
        fewer
            ? "this input has only " + orders
            : "this input does not start with the same ones. A row has changed or moved, or a flag"
                + " such as --key-field differs",
        (fewer
                ? "Check that the export is complete, and run again with all of it. "
                : "Rerun it with the input and flags that it had. ")
            + (differs.from().coverage().hasUnknownGaps()
                ? "This load's checkpoint does not say where its rejects were. If you have mended"
                    + " one in place, or one now counts as good, delete the rows that the load's"
                    + " rejects file names, each with all of its lines. Add the mended rows after"
                    + " the last order, above any footer"
                : "If this is a different set of orders, give it a new --load-id. Do not do that"
                    + " for the same orders: they would be sent twice")
            + (input.source().wasTrimmed()
                ? ". This run trimmed cells or skipped a rule of dashes. If the load's earlier runs"
                    + " did not, add --no-trim"
                : ""));
  }

  private static RefusalException otherTopic(EarlierRuns earlier, String topic) {
    return Refusals.unlike(
        earlier,
        "they went to topic " + topic + ", which this run does not use",
        earlier.topicIds().size() == 1
            ? "To finish that load, give --topic "
                + topic
                + ". To send the orders to another topic as well, give a new --load-id"
            : "Rerun it with the input and flags that it had");
  }
}
