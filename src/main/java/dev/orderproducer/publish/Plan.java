package dev.orderproducer.publish;

import dev.orderproducer.check.Verdict;
import dev.orderproducer.schema.Registration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a run would skip, register, create and send. Making it writes nothing.
 *
 * @param loadTopic present if it is to be created
 */
record Plan(
    Verdict verdict,
    List<Registration> registrations,
    Optional<String> loadTopic,
    List<String> newTopics,
    ProducerSettings producer) {
  boolean sends() {
    return verdict.summary().toSend() > 0;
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
              verdict.skipped(),
              verdict.summary().toSend(),
              String.join(", ", verdict.summary().requirements().keySet())));
    }
    return lines;
  }
}
