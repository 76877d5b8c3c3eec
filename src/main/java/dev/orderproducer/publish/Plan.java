package dev.orderproducer.publish;

import dev.orderproducer.check.Verdict;
import dev.orderproducer.run.Notes;
import dev.orderproducer.schema.Registration;
import java.util.List;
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

  /** Says all but the counts, which are the result. */
  void describe(Notes notes) {
    registrations.forEach(due -> notes.note("Would register " + due + "."));
    loadTopic.ifPresent(
        name ->
            notes.note(
                "Would create topic " + name + ", compacted, for the checkpoints of loads."));
    newTopics.forEach(name -> notes.note("Would create topic " + name + "."));
  }
}
