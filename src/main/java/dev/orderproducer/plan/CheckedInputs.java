package dev.orderproducer.plan;

import dev.orderproducer.check.Rejects;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the check of all input has found.
 *
 * @param loadsCounted the ids of the loads whose records it has relied on
 */
record CheckedInputs(
    List<Delivery> deliveries,
    Optional<FeedPlan> feed,
    Rejects.Update rejects,
    Set<String> loadsCounted) {
  boolean writes() {
    return !deliveries.isEmpty() || feed.filter(plan -> !plan.updates().isEmpty()).isPresent();
  }
}
