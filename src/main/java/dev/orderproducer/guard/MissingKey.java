package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.problem.Place;
import java.util.Optional;

/** A feed that compares keys cannot know an order that has none. */
final class MissingKey implements Guard.OfInput {
  @Override
  public void judge(RunFacts run, CheckedInput input) {
    Optional<Place> place = input.keys().firstWithoutKey();
    if (place.isPresent()) {
      throw Refusals.at(
          place.get(),
          "the order has no key, so the feed cannot tell whether it has been sent",
          "Give every order a key.",
          run.otherChoices(input.topics()).offer(other -> !other.comparesKeys()));
    }
  }
}
