package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.KeyFindings;
import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.OtherChoices;
import dev.orderproducer.ledger.Sighting;
import dev.orderproducer.problem.Advice;
import java.util.List;

/** Only the user knows whether a key that comes again is a repeat, an update or a line item. */
final class RepeatedKey implements Guard.OfInput {
  @Override
  public void judge(RunFacts run, CheckedInput input) {
    KeyFindings.Repeat repeat = input.keys().firstRepeat(OncePer.Action.REFUSE_FILE).orElse(null);
    if (repeat == null) {
      return;
    }
    OncePer choice = run.terms().oncePer();
    OtherChoices others = run.otherChoices(List.of(repeat.order().topic()));
    // Two rows of one file are no update, so only a changed row of another makes that the
    // likeliest.
    boolean isUpdate =
        !repeat.seen().sameValue() && repeat.seen().sender() != Sighting.Sender.ROW_ABOVE;
    boolean areLineItems = !repeat.seen().sameValue() && !isUpdate;
    Advice likeliest = isUpdate ? others.offerFollowingChanges() : Advice.NONE;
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
        likeliest
            .then(
                others.offer(
                    other -> !OtherChoices.followsChanges(other) || !(isUpdate || areLineItems)))
            .then(
                "If none of these is true, as for stock lists and standing orders, each new file"
                    + " needs a load of its own, with its own --load-id and without --per-file."));
  }
}
