package dev.orderproducer.plan;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.schema.Registration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;

/**
 * What a run would skip, register, create and send. Making it writes nothing.
 *
 * @param topics those of the deliveries, with a missing one as it would be created
 * @param loadTopicToCreate present if it does not exist
 * @param feed the record of a per-file load as a whole
 */
public record Plan(
    List<Delivery> deliveries,
    List<Registration> registrations,
    Map<String, Topic> topics,
    List<NewTopic> topicsToCreate,
    Optional<String> loadTopicToCreate,
    Optional<Checkpoint> feed) {

  public boolean writes() {
    return !deliveries.isEmpty();
  }

  /** What it would do besides sending. */
  public List<String> describePreparations() {
    List<String> lines = new ArrayList<>();
    registrations.forEach(due -> lines.add("Would register " + due + "."));
    loadTopicToCreate.ifPresent(
        name ->
            lines.add("Would create topic " + name + ", compacted, for the checkpoints of loads."));
    topicsToCreate.forEach(topic -> lines.add("Would create topic " + topic.name() + "."));
    return lines;
  }
}
