package dev.orderproducer.inspect;

import dev.orderproducer.kafka.Acl;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.OffsetRange;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.kafka.Topics;
import dev.orderproducer.order.Order;
import dev.orderproducer.run.Count;
import dev.orderproducer.run.Deadline;
import dev.orderproducer.run.FailureException;
import dev.orderproducer.run.Notes;
import dev.orderproducer.run.StopSignal;
import dev.orderproducer.run.StoppedException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One run of {@code consume}. */
public final class Consumption {
  private static final Duration RECHECK = Duration.ofMillis(100);

  /** Where the orders go. */
  public interface Output extends Notes {
    void print(Order order, long offset);

    /** Returns only once everything printed has left the process. */
    void flush();

    /** Says at once that orders are missing from what is printed. */
    void missing(String what);
  }

  private final Cluster cluster;
  private final Topics topics;
  private final StopSignal stop;
  private final String topicName;
  private final IsolationLevel isolation;
  private final @Nullable String group;
  private final Output output;
  private long count;
  private boolean incomplete;

  /** Takes the group whose offsets to start at and to move, or null to start at the beginning. */
  public Consumption(
      Cluster cluster,
      StopSignal stop,
      String topic,
      IsolationLevel isolation,
      @Nullable String group,
      Output output) {
    this.cluster = cluster;
    this.topics = new Topics(cluster);
    this.stop = stop;
    this.topicName = topic;
    this.isolation = isolation;
    this.group = group;
    this.output = output;
  }

  /**
   * Prints to the end of the topic, and further while short of {@code atLeast}. Returns the count.
   *
   * @param untilNow whether to stop at the high watermarks, even in the middle of a transaction
   */
  public long read(long atLeast, boolean untilNow) {
    Duration timeout = cluster.timeout();
    Topic topic = topics.require(topicName, "Read");
    try (TopicReader reader = open(topic)) {
      Printing printing = new Printing(reader);
      reader.readAll(ends(topic, untilNow, timeout), printing, open -> timeout, output);
      Deadline deadline = Deadline.after(timeout);
      while (count < atLeast && !untilNow && !deadline.passed()) {
        stop.sleep(RECHECK);
        topic = topics.require(topicName, "Read");
        reader.include(topic.partitions());
        reader.readAll(
            ends(topic, false, deadline.remaining()),
            printing,
            open -> deadline.remaining(),
            output);
      }
    }
    failIfIncomplete();
    return count;
  }

  /** Prints until stopped. */
  public void follow() {
    try (TopicReader reader = open(topics.require(topicName, "Read"))) {
      reader.follow(new Printing(reader));
    } catch (StoppedException e) {
      failIfIncomplete();
      throw e;
    }
  }

  private void failIfIncomplete() {
    if (incomplete) {
      throw new FailureException(
          "Read the "
              + Count.of(count, "order")
              + " left in "
              + topicName
              + ", but others may be missing.");
    }
  }

  private Map<TopicPartition, Long> ends(Topic topic, boolean untilNow, Duration wait) {
    return untilNow || isolation == IsolationLevel.READ_UNCOMMITTED
        ? topics.highWatermarks(topic.partitions())
        : new WholeTransactions(cluster, topic, stop, output).awaitEnds(wait);
  }

  private TopicReader open(Topic topic) {
    Map<TopicPartition, Long> starts = new HashMap<>(topics.startOffsets(topic.partitions()));
    if (group != null) {
      Group known = new Group(cluster, group);
      known.refuseIfLive();
      Map<TopicPartition, Long> offsets = known.offsets();
      topics
          .highWatermarks(topic.partitions())
          .forEach(
              (partition, end) -> {
                Long offset = offsets.get(partition);
                if (offset != null && offset > end) {
                  missing(
                      "Group %s is at offset %s of %s, past its end, as after a truncation; reading it from the start."
                          .formatted(group, offset, partition));
                } else if (offset != null) {
                  starts.put(partition, offset);
                }
              });
    }
    return new TopicReader(cluster, stop, topic, starts, isolation, group);
  }

  private void missing(String what) {
    incomplete = true;
    output.missing(what);
  }

  private final class Printing implements TopicReader.Sink {
    private final TopicReader reader;

    Printing(TopicReader reader) {
      this.reader = reader;
    }

    @Override
    public void record(ConsumerRecord<byte[], byte[]> record) {
      output.print(TopicReader.toOrder(record), record.offset());
      count++;
    }

    @Override
    public void reached(Map<TopicPartition, Long> next) {
      output.flush();
      if (group != null) {
        Acl.group("Read", group).neededToRun(() -> reader.commit(next));
      }
    }

    @Override
    public void lost(OffsetRange offsets) {
      missing("Kafka deleted " + offsets + " before this read got there.");
    }
  }
}
