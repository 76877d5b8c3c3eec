package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.KeyFindings;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.OrderHash;
import dev.orderproducer.ledger.Sighting;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Place;
import java.util.ArrayList;
import java.util.List;

/** Where the named files are the current state, a key with two values has no state to send. */
final class TwoValues implements Guard.OfRun {
  /** A refused file counts too, since the other file may be the one that has the old value. */
  @Override
  public void judge(RunFacts run, List<CheckedInput> passed) {
    KeyFindings.Repeat repeat =
        run.checked().stream()
            .flatMap(input -> input.keys().firstRepeat(OncePer.Action.REFUSE_RUN).stream())
            .findFirst()
            .orElse(null);
    if (repeat == null) {
      return;
    }
    throw Refusals.at(
        repeat.place(),
        "the key %s has another value at %s"
            .formatted(Refusals.keyOf(repeat.order()), firstPlaceOf(repeat.order(), run)),
        "The named files must be the current state, in which a key has one value.",
        repeat.seen().sender() == Sighting.Sender.ROW_ABOVE
            ? Advice.of("If one row corrects the other, delete the older one.")
                .then(
                    Advice.flag(
                        LoadFlag.GROUP_INTO.flag,
                        "If they are line items, join them with --group-into."))
            : Advice.of(
                "Name only the newest export. If these are files of updates, run each one that is"
                    + " not yet loaded by itself, oldest first, and then move it away."));
  }

  private static Place firstPlaceOf(Order repeated, RunFacts run) {
    OrderHash.Hasher hasher = run.encoding().newHasher(run.ledger().keys());
    OrderHash key = hasher.ofKey(repeated);
    List<Place> first = new ArrayList<>();
    for (int i = 0; first.isEmpty(); i++) {
      run.checked()
          .get(i)
          .source()
          .read(
              OrderSink.ofGoodOrders(
                  run.stop(),
                  (order, row) -> {
                    if (first.isEmpty() && hasher.ofKey(order).equals(key)) {
                      first.add(row.place());
                    }
                  }));
    }
    return first.get(0);
  }
}
