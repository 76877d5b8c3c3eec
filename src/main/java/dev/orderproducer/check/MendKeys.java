package dev.orderproducer.check;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.load.LoadDigest;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import dev.orderproducer.problem.Problem;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rule for the mends in a load of one input. A mend lands after the orders that follow it in
 * its file, so under compaction it would replace those with its key. Keys are compared as they are
 * sent, since a schema may make one key of 7 and 07.
 */
public final class MendKeys implements LoadRules {
  private static final int MAX_KEYS = 100_000;

  private final Predicate<String> mayBeCompacted;
  private final OrderEncoder schemas;
  private final Map<String, Place> places = new HashMap<>();
  private @Nullable Problem problem;

  public MendKeys(Predicate<String> mayBeCompacted, OrderEncoder schemas) {
    this.mayBeCompacted = mayBeCompacted;
    this.schemas = schemas;
  }

  private static Order keyAlone(Order order) {
    return new Order(order.topic(), order.key(), null, order.headers(), null, null);
  }

  private static String digestOfKey(Order order) {
    return LoadDigest.shortDigestOf(new Order(order.topic(), order.key(), null));
  }

  @Override
  public boolean sends(Order order, Order encoded, Row row, boolean isMend) {
    if (isMend && problem == null && encoded.key() != null && mayBeCompacted.test(order.topic())) {
      places.put(digestOfKey(encoded), row.place());
      if (places.size() > MAX_KEYS) {
        problem =
            new Problem(
                row.place(),
                new Complaint(
                    "a compacted topic takes at most 100,000 mends in one run",
                    "mend the others later"));
      }
    }
    return true;
  }

  @Override
  public void covered(Order order, Row row) {
    if (places.isEmpty() || problem != null) {
      return;
    }
    try {
      Place mend = places.get(digestOfKey(schemas.encode(keyAlone(order), row)));
      if (mend != null) {
        problem =
            new Problem(
                mend,
                new Complaint(
                    "a later order with this mend's key is committed, and compaction would keep the"
                        + " mend instead",
                    "delete the row, and if it should replace that order, send it under a new"
                        + " --load-id"));
      }
    } catch (BadOrderException e) {
      // Today's schema cannot write this key, so no mend has it.
    }
  }

  public void requireNoneReplacesALaterOrder() {
    if (problem != null) {
      throw RefusalException.provisional(problem + ".");
    }
  }
}
