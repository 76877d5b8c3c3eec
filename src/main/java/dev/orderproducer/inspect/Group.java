package dev.orderproducer.inspect;

import dev.orderproducer.kafka.Acl;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Coordinator;
import dev.orderproducer.lifecycle.RefusalException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** A consumer group, seen from outside. */
final class Group {
  private final Cluster cluster;
  private final String id;

  Group(Cluster cluster, String id) {
    this.cluster = cluster;
    this.id = id;
  }

  /** The next offset that it reads, in each partition where it has one. */
  Map<TopicPartition, Long> offsets() {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    Acl.group("Describe", id)
        .neededFor(
            () ->
                cluster.ask(
                    Coordinator.GROUP,
                    admin -> admin.listConsumerGroupOffsets(id).partitionsToOffsetAndMetadata()))
        .forEach(
            (partition, stored) -> {
              if (stored != null) {
                offsets.put(partition, stored.offset());
              }
            });
    return offsets;
  }

  void refuseIfLive() {
    if (Acl.group("Read", id).neededFor(this::members) > 0) {
      throw new RefusalException(
          "Group "
              + id
              + " has live members, whose orders this would take; stop them, or leave out"
              + " --group.");
    }
  }

  private int members() {
    try {
      return cluster
          .ask(
              Coordinator.GROUP,
              admin -> admin.describeConsumerGroups(List.of(id)).describedGroups().get(id))
          .members()
          .size();
    } catch (GroupIdNotFoundException e) {
      return 0;
    }
  }
}
