package dev.orderproducer.check;

import dev.orderproducer.ledger.Match;
import dev.orderproducer.ledger.Shape;
import dev.orderproducer.order.OrderSource;
import java.util.List;
import java.util.stream.Stream;

/**
 * An input, and how far it starts with committed orders.
 *
 * @param index its position among the run's inputs
 */
public record MatchedInput(int index, OrderSource source, Match match) {

  /** The shapes of the inputs that have committed orders. */
  public static Stream<Shape> shapesOfCommitted(List<MatchedInput> inputs) {
    return inputs.stream()
        .filter(input -> input.match().committedPrefix().isPresent())
        .map(input -> input.match().survey().shape());
  }
}
