package dev.orderproducer.plan;

import dev.orderproducer.check.Rejects;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.load.BookkeepingTopic;
import dev.orderproducer.load.StoredLoad;
import dev.orderproducer.schema.Registration;
import dev.orderproducer.wording.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;

/**
 * What a run would register, create and send. Making it writes nothing.
 *
 * @param topics those of the deliveries, with a missing one as it would be created
 * @param reliesOn the records in the load topic that must still be the newest when it is applied
 */
public record Plan(
    List<Delivery> deliveries,
    Optional<FeedPlan> feed,
    Rejects.Update rejects,
    List<Registration> registrations,
    Map<String, Topic> topics,
    List<NewTopic> topicsToCreate,
    List<BookkeepingTopic> bookkeepingTopicsToCreate,
    Map<String, Optional<StoredLoad.Write>> reliesOn) {

  public boolean writes() {
    return !deliveries.isEmpty() || !updates().isEmpty();
  }

  public List<CheckpointUpdate> updates() {
    return feed.map(FeedPlan::updates).orElse(List.of());
  }

  /** Says what the run would do besides sending. */
  public List<String> describePreparations() {
    List<String> lines = new ArrayList<>();
    registrations.forEach(due -> lines.add("Would register " + due + "."));
    bookkeepingTopicsToCreate.forEach(topic -> lines.add("Would create " + topic.describe() + "."));
    topicsToCreate.forEach(topic -> lines.add("Would create topic " + topic.name() + "."));
    long keys = updates().stream().mapToLong(update -> update.keysToAdd().orders()).sum();
    if (keys > 0) {
      lines.add(
          "Would store the keys of " + Count.of(keys, "order") + " that earlier runs committed.");
    }
    return lines;
  }
}
