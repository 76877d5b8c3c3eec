package dev.orderproducer.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.orderproducer.ledger.EarlierRuns;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.Order;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import dev.orderproducer.problem.Problem;
import dev.orderproducer.wording.Count;
import dev.orderproducer.wording.Quoted;
import java.util.List;

/** The forms that several guards' messages share. */
final class Refusals {
  private Refusals() {}

  /** Says what a feed would do under a new id. The sentence lacks its full stop. */
  static String newLoadId(Terms terms) {
    return terms.usesCheckpoints()
        ? "A new --load-id would send every order again, so give one only to files that repeat none"
            + " of the orders sent so far"
        : "Or give a new --load-id, which sends each row's current value once more";
  }

  /** The run differs from the earlier ones of its load. Both texts lack their full stop. */
  static RefusalException unlike(EarlierRuns earlier, String difference, String wayForward) {
    return RefusalException.provisional(
        "Load %s has committed %s, but %s."
            .formatted(earlier.loadId(), Count.of(earlier.orders(), "order"), difference),
        Advice.of(wayForward + "."));
  }

  static RefusalException at(Place place, String cause, String why, Advice advice) {
    return new RefusalException(
        why, advice, List.of(new Problem(place, new Complaint(cause))), true);
  }

  static String keyOf(Order order) {
    return Quoted.of(new String(requireNonNull(order.key()), UTF_8));
  }
}
