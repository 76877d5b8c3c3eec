package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.lifecycle.RefusalException;
import java.util.List;

/** Orders with equal keys keep their sequence only if they share a partition. */
final class IgnoredKeys implements Guard.OfRun {
  @Override
  public void judge(RunFacts run, List<CheckedInput> inputs) {
    boolean ignoresKeys =
        run.cluster()
            .settings()
            .property("partitioner.ignore.keys")
            .filter("true"::equalsIgnoreCase)
            .isPresent();
    if (ignoresKeys
        && inputs.stream()
            .flatMap(input -> input.summary().requirements().values().stream())
            .anyMatch(TopicRequirements::hashed)) {
      throw RefusalException.provisional(
          "The setting partitioner.ignore.keys=true would part orders with equal keys; remove it.");
    }
  }
}
