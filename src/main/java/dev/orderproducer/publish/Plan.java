package dev.orderproducer.publish;

import dev.orderproducer.load.CheckpointWriter;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.schema.Registration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a run would skip, register, create and send. Making it writes nothing.
 *
 * @param loadTopic present if it is to be created
 */
record Plan(
    List<Delivery> deliveries,
    Totals totals,
    List<Registration> registrations,
    Optional<String> loadTopic,
    List<String> newTopics,
    ProducerSettings producer) {
  /** An input that has orders to send. Its checkpoints can be made once the plan is applied. */
  record Delivery(CheckedInput input, Supplier<CheckpointWriter> checkpoints) {}

  boolean sends() {
    return !deliveries.isEmpty();
  }

  List<String> describe() {
    List<String> lines = new ArrayList<>();
    registrations.forEach(due -> lines.add("Would register " + due + "."));
    loadTopic.ifPresent(
        name ->
            lines.add("Would create topic " + name + ", compacted, for the checkpoints of loads."));
    newTopics.forEach(name -> lines.add("Would create topic " + name + "."));
    if (sends()) {
      lines.add(
          String.format(
              Locale.ROOT,
              "Would skip %,d and send %,d to %s.",
              totals.skipped(),
              totals.pending(),
              String.join(", ", totals.input().requirements().keySet())));
    }
    return lines;
  }
}
