package dev.orderproducer.check;

import dev.orderproducer.ledger.Match;
import dev.orderproducer.ledger.StoredKeys;
import dev.orderproducer.order.OrderSource;
import java.util.List;
import java.util.Optional;

/**
 * An input, and how far it starts with committed orders.
 *
 * @param index its position among the run's inputs
 */
public record MatchedInput(int index, OrderSource source, Match match) {

  /** The format of the first input that has committed orders, as {@link StoredKeys} names it. */
  public static Optional<String> formatOfCommitted(List<MatchedInput> inputs) {
    return inputs.stream()
        .filter(input -> input.match().committedPrefix().isPresent())
        .map(input -> StoredKeys.formatOf(input.match().survey().notation()))
        .findFirst();
  }
}
