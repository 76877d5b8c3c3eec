package dev.orderproducer.check;

import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.Shape;
import dev.orderproducer.ledger.Sighting;
import dev.orderproducer.order.Order;
import dev.orderproducer.problem.Place;
import java.util.Optional;

/**
 * What the comparison of an input's new orders with its feed's keys has found.
 *
 * @param skipped the new orders that are not sent
 * @param firstChanged the first of those whose key was sent with another value
 * @param shape that of the first compared order
 * @param firstOfOtherKeyTypes the first order whose key has other types than that one's
 */
public record KeyFindings(
    Skipped skipped,
    Optional<Place> firstChanged,
    Optional<Repeat> firstRepeat,
    Optional<Place> firstWithoutKey,
    Optional<Shape> shape,
    Optional<Place> firstOfOtherKeyTypes) {

  /** An order whose key came again, where the choice of {@code --once-per} does not allow that. */
  public record Repeat(Order order, Place place, Sighting seen, OncePer.Action action) {}

  static KeyFindings only(Skipped skipped) {
    return new KeyFindings(
        skipped,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  public Optional<Repeat> firstRepeat(OncePer.Action action) {
    return firstRepeat.filter(repeat -> repeat.action() == action);
  }
}
