package dev.orderproducer.load;

import dev.orderproducer.order.Order;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.Problem;
import dev.orderproducer.run.RefusalException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A mend lands after the orders that follow it in its file. Under compaction it would replace those
 * with its key.
 */
public final class MendKeys {
  private static final int MAX_KEYS = 100_000;

  private final Predicate<String> isCompacted;
  private final Map<String, Place> places = new HashMap<>();
  private @Nullable Problem problem;

  MendKeys(Predicate<String> isCompacted) {
    this.isCompacted = isCompacted;
  }

  private static String keyOf(Order order) {
    return LoadDigest.of(new Order(order.topic(), order.key(), null));
  }

  void add(Order mend, Place place) {
    if (problem == null && mend.key() != null && isCompacted.test(mend.topic())) {
      places.put(keyOf(mend), place);
      problem =
          places.size() > MAX_KEYS
              ? new Problem(
                  place,
                  "a compacted topic takes at most 100,000 mends in one run; mend the others later")
              : null;
    }
  }

  public boolean isEmpty() {
    return places.isEmpty();
  }

  /** Takes a committed order that follows the mends so far. */
  public void addLater(Order order) {
    Place mend = isEmpty() || problem != null ? null : places.get(keyOf(order));
    if (mend != null) {
      problem =
          new Problem(
              mend,
              "a later order with this mend's key is committed, and compaction would keep the mend"
                  + " instead; delete the row, or if it is to win, send it under a new --load-id");
    }
  }

  public void requireNoneReplacesALaterOrder() {
    if (problem != null) {
      throw RefusalException.provisional(problem + ".");
    }
  }
}
