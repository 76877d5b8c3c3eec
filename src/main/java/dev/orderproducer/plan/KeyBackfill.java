package dev.orderproducer.plan;

import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Checkpoints;
import dev.orderproducer.ledger.Prefix;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.ReadingRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/**
 * The keys of orders that a feed sent while it stored none, and that one of its files still shows.
 *
 * @param orders where they stand in that file
 * @param checkpoints those that have all their keys afterwards
 */
public record KeyBackfill(OrderSource file, Prefix orders, List<Checkpoint> checkpoints) {

  public void readOrders(Consumer<Order> each, StopSignal stop) {
    orders.covered().readIn(file, each, order -> {}, stop);
  }

  /** Finds all that the inputs show, and notes in the checkpoints that their keys are added. */
  static List<KeyBackfill> of(List<MatchedInput> inputs, Checkpoints known, ReadingRules rules) {
    List<KeyBackfill> backfills = new ArrayList<>();
    // A longer copy shows the orders of its originals too, and so spares their reads.
    List<MatchedInput> longestFirst = new ArrayList<>(inputs);
    longestFirst.sort(Comparator.comparingLong(input -> -input.match().coveredOrders()));
    for (MatchedInput input : longestFirst) {
      List<Prefix> prefixes = new ArrayList<>(input.match().survey().prefixes());
      prefixes.sort(Comparator.comparingLong(prefix -> -prefix.orders()));
      for (Prefix longest : prefixes) {
        if (known.ordersWithoutKeys(longest.checkpoint()) > 0) {
          List<Checkpoint> shown =
              prefixes.stream()
                  .filter(other -> longest.covered().containsAll(other.covered()))
                  .map(Prefix::checkpoint)
                  .filter(other -> known.ordersWithoutKeys(other) > 0)
                  .map(
                      old ->
                          old.restated(
                              old.entry().withCounts(old.entry().sent(), 0), old.coverage(), rules))
                  .toList();
          shown.forEach(known::addKeysOf);
          backfills.add(new KeyBackfill(input.source(), longest, shown));
        }
      }
    }
    return backfills;
  }
}
