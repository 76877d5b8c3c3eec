package dev.orderproducer.plan;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.load.FeedRecord;
import dev.orderproducer.load.NumbersInKey;
import dev.orderproducer.load.OrderHash;
import java.util.List;
import java.util.Map;

/**
 * What a plan has for a feed as a whole.
 *
 * @param record as it is before the run's first commit
 * @param updates are committed before any order
 * @param numbersInKeys by topic
 */
public record FeedPlan(
    FeedRecord record,
    boolean storesKeys,
    List<CheckpointUpdate> updates,
    Map<String, NumbersInKey> numbersInKeys) {
  public OrderHash.Hasher newHasher() {
    return new OrderHash.Hasher(topic -> requireNonNull(numbersInKeys.get(topic)));
  }
}
