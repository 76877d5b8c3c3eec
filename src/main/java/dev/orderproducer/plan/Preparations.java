package dev.orderproducer.plan;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.job.Job;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.schema.Registration;
import dev.orderproducer.store.BookkeepingTopic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.NewTopic;

/**
 * What must be in the registry and in the cluster before a run can send.
 *
 * @param registrations in the sequence in which they are made
 * @param topics those that the orders go to, with a missing one as it would be created
 * @param bookkeepingTopics the same for those that a load writes its own records to
 */
public record Preparations(
    List<Registration> registrations,
    Map<String, Topic> topics,
    List<NewTopic> topicsToCreate,
    Map<String, Topic> bookkeepingTopics,
    List<BookkeepingTopic> bookkeepingTopicsToCreate) {

  static final Preparations NONE =
      new Preparations(List.of(), Map.of(), List.of(), Map.of(), List.of());

  /** Asks whether each step would work, and refuses the run if one would not. */
  static Preparations of(
      Job job, Cluster cluster, TargetTopics targets, List<Delivery> deliveries) {
    Set<String> topicNames = new LinkedHashSet<>();
    Set<Registration> registrations = new LinkedHashSet<>();
    for (Delivery delivery : deliveries) {
      CheckedInput input = delivery.checked();
      topicNames.addAll(input.topics());
      registrations.addAll(input.encoding().schemas().registrations(input.topics()));
    }
    Map<String, Topic> topics = targets.named(topicNames);
    List<Registration> sorted = Registration.askedAndSorted(registrations, cluster.notes());
    Map<String, Topic> bookkeeping = new HashMap<>();
    List<BookkeepingTopic> missing = new ArrayList<>();
    for (BookkeepingTopic own : bookkeepingTopicsOf(job)) {
      Optional<Topic> found = own.findCompacted(cluster);
      bookkeeping.put(own.name(), found.orElseGet(() -> own.preview(cluster)));
      if (found.isEmpty()) {
        missing.add(own);
      }
    }
    long mostRejects =
        deliveries.stream().mapToLong(each -> each.checked().summary().rejected()).max().orElse(0);
    job.load()
        .map(load -> bookkeeping.get(load.topic()))
        .ifPresent(
            own -> BookkeepingTopic.requireRoomForCheckpoint(own, mostRejects, topics.values()));
    return new Preparations(
        sorted,
        topics,
        topics.values().stream()
            .filter(topic -> !topic.exists())
            .map(topic -> targets.wanted(topic.name()))
            .toList(),
        bookkeeping,
        missing);
  }

  private static List<BookkeepingTopic> bookkeepingTopicsOf(Job job) {
    List<BookkeepingTopic> needed = new ArrayList<>();
    job.load().map(BookkeepingTopic::forCheckpoints).ifPresent(needed::add);
    job.load()
        .filter(load -> job.terms().oncePer().comparesKeys())
        .map(BookkeepingTopic::forKeys)
        .ifPresent(needed::add);

    return needed;
  }

  List<String> describe() {
    List<String> lines = new ArrayList<>();
    registrations.forEach(due -> lines.add("Would register " + due + "."));
    bookkeepingTopicsToCreate.forEach(topic -> lines.add("Would create " + topic.describe() + "."));
    topicsToCreate.forEach(topic -> lines.add("Would create topic " + topic.name() + "."));
    return lines;
  }
}
