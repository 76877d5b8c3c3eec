package dev.orderproducer.inspect;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.cluster.Acl;
import dev.orderproducer.cluster.Cluster;
import dev.orderproducer.cluster.Coordinator;
import dev.orderproducer.cluster.Deadline;
import dev.orderproducer.cluster.Topic;
import dev.orderproducer.cluster.TopicReader;
import dev.orderproducer.cluster.Topics;
import dev.orderproducer.cluster.Waiter;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code consume}.
 *
 * @param group whose offsets to start at and to move; null to start at the beginning
 */
public record Consumption(
    Cluster cluster, String topic, IsolationLevel isolation, @Nullable String group) {
  private static final Duration RECHECK = Duration.ofMillis(100);

  /** Where the orders go. */
  public interface Output {
    void print(Order order, long offset);

    /** Returns only once everything printed has left the process. */
    void flush();
  }

  /**
   * Prints up to the high watermark, and further while short of {@code atLeast}. Returns the count.
   */
  public long read(Output output, long atLeast) {
    Waiter waiter = cluster.waiter();
    try (TopicReader reader = open()) {
      Printing printing = new Printing(reader, output);
      Deadline deadline = Deadline.after(waiter.timeout());
      reader.readAll(printing, open -> waiter.timeout());
      while (printing.count < atLeast && !deadline.passed()) {
        waiter.pause(RECHECK);
        reader.readAll(printing, open -> deadline.remaining());
      }
      return printing.count;
    }
  }

  /** Prints until stopped. */
  public void follow(Output output) {
    try (TopicReader reader = open()) {
      reader.follow(new Printing(reader, output));
    }
  }

  private TopicReader open() {
    Topic found = new Topics(cluster).require(topic, "Read");
    if (group != null) {
      refuseLiveGroup(group);
    }
    return new TopicReader(cluster, found.partitions(), isolation, group);
  }

  private int members(String id) {
    try {
      return requireNonNull(
              cluster
                  .ask(Coordinator.GROUP, admin -> admin.describeConsumerGroups(List.of(id)).all())
                  .get(id))
          .members()
          .size();
    } catch (GroupIdNotFoundException e) {
      return 0;
    }
  }

  private void refuseLiveGroup(String id) {
    if (Acl.group("Read", id).neededFor(() -> members(id)) > 0) {
      throw new Refusal(
          "Group "
              + id
              + " has live members, whose orders this would take; stop them, or leave out"
              + " --group.");
    }
  }

  private final class Printing implements TopicReader.Sink {
    private final TopicReader reader;
    private final Output output;
    private long count;

    Printing(TopicReader reader, Output output) {
      this.reader = reader;
      this.output = output;
    }

    @Override
    public void record(ConsumerRecord<byte[], byte[]> record) {
      List<Header> headers = new ArrayList<>();
      record.headers().forEach(header -> headers.add(new Header(header.key(), header.value())));
      output.print(
          new Order(
              record.topic(),
              record.key(),
              record.value(),
              headers,
              record.partition(),
              record.timestamp()),
          record.offset());
      count++;
    }

    @Override
    public void reached(Map<TopicPartition, Long> next) {
      output.flush();
      if (group != null) {
        Acl.group("Read", group).neededToRun(() -> reader.commit(next));
      }
    }
  }
}
