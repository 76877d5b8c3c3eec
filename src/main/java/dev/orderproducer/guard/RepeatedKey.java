package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.KeyFindings;
import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.Sighting;

/** Only the user knows whether a key that comes again is a repeat, an update or a line item. */
final class RepeatedKey implements Guard.OfInput {
  @Override
  public void judge(RunFacts run, CheckedInput input) {
    if (input.keys().firstRepeat().isEmpty()) {
      return;
    }
    KeyFindings.Repeat repeat = input.keys().firstRepeat().get();
    OncePer choice = run.terms().oncePer();
    boolean compacted = run.topics().isCompacted(repeat.order().topic());
    throw Refusals.at(
        repeat.place(),
        "the key %s %s, with %s value"
            .formatted(
                Refusals.keyOf(repeat.order()),
                repeat.seen().sender() == Sighting.Sender.ROW_ABOVE
                    ? "is in a row above too"
                    : "has been sent before",
                repeat.seen().sameValue() ? "the same" : "another"),
        choice.whyRepeatIsRefused(),
        choice
            .others(other -> true, compacted)
            .then(
                "If none of these is true, as for stock lists and standing orders, each new file"
                    + " needs a load of its own, with its own --load-id and without --per-file."));
  }
}
