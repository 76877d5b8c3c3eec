package dev.orderproducer.inspect;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.kafka.Acl;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.OffsetRange;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.StoppedException;
import dev.orderproducer.order.OrderOutput;
import dev.orderproducer.settings.Fetching;
import dev.orderproducer.wording.Count;
import dev.orderproducer.wording.Durations;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One run of {@code consume}. */
public final class Consumption {
  private static final Duration RECHECK = Duration.ofMillis(100);

  private final Cluster cluster;

  private final Selection selection;
  private final OrderOutput output;
  private long count;
  private boolean incomplete;

  public Consumption(Cluster cluster, Selection selection, OrderOutput output) {
    this.cluster = cluster;

    this.selection = selection;
    this.output = output;
  }

  /**
   * Prints to the end of the topic, and further while short of the expected count. Returns the
   * count.
   */
  public long read(@Nullable Long expected) {
    Topic topic = expected == null ? requireTopic() : awaitTopic();
    boolean endIsFixed = selection.until() != null && selection.until().isNow();
    try (TopicReader reader = open(topic, Fetching.BULK)) {
      printToEnd(reader, topic, cluster::timeout);
      Deadline deadline = Deadline.after(cluster.timeout());
      while (expected != null && count < expected && !endIsFixed && !deadline.passed()) {
        cluster.stop().sleep(RECHECK);
        topic = requireTopic();
        reader.include(topic.partitions());
        printToEnd(reader, topic, deadline::remaining);
      }
      new Printing(reader, false).reached(reader.positions());
    }
    failIfIncomplete();
    return count;
  }

  /** Prints until stopped. */
  public void follow() {
    Topic topic = requireTopic();
    try (TopicReader reader = open(topic, Fetching.FOLLOWING)) {
      if (selection.last() != null) {
        printToEnd(reader, topic, cluster::timeout);
      }
      reader.follow(new Printing(reader, true));
    } catch (StoppedException e) {
      failIfIncomplete();
      throw e;
    }
  }

  private Topic requireTopic() {
    return cluster.topics().require(selection.topic(), "Read");
  }

  private Topic awaitTopic() {
    Deadline deadline = Deadline.after(cluster.timeout());
    for (boolean told = false; !deadline.passed(); told = true) {
      if (cluster.topics().find(selection.topic(), "Read").isPresent()) {
        return cluster.topics().awaitUsable(selection.topic());
      }
      if (!told) {
        cluster.notes().note("Waiting for the topic " + selection.topic() + " to be created...");
      }
      cluster.stop().sleep(RECHECK);
    }
    throw new FailureException(
        "Topic "
            + selection.topic()
            + " did not appear within "
            + Durations.format(cluster.timeout())
            + "; check the name.");
  }

  private void printToEnd(TopicReader reader, Topic topic, Supplier<Duration> patience) {
    Map<TopicPartition, Long> ends =
        selection.isRange() || selection.isolation() == IsolationLevel.READ_UNCOMMITTED
            ? cluster.topics().highWatermarks(topic.partitions())
            : new WholeTransactions(cluster, topic).awaitEnds(patience.get());
    try {
      print(reader, topic, ends, patience);
    } finally {
      output.flush();
    }
  }

  private void print(
      TopicReader reader,
      Topic topic,
      Map<TopicPartition, Long> ends,
      Supplier<Duration> patience) {
    Printing printing = new Printing(reader, false);
    if (selection.last() == null) {
      // One after another, so that the same orders always give the same dump.
      for (TopicPartition partition : topic.partitions()) {
        reader.readAll(
            Map.of(partition, requireNonNull(ends.get(partition))),
            printing,
            open -> patience.get());
      }
      return;
    }
    new NewestOrders(
            cluster.topics(),
            selection.last(),
            Map.copyOf(reader.positions()),
            ends,
            (starts, each) -> {
              reader.seek(starts);
              reader.readAll(
                  ends,
                  record -> {
                    if (selection.includes(record)) {
                      each.accept(record);
                    }
                  },
                  open -> patience.get());
            })
        .find()
        .forEach(printing::record);
  }

  private void failIfIncomplete() {
    if (incomplete) {
      throw new FailureException(
          "Read the "
              + Count.of(count, "order")
              + " left in "
              + selection.topic()
              + ", but others may be missing.");
    }
  }

  /** Where a range starts. */
  private Map<TopicPartition, Long> since(
      Selection.Moment since, Topic topic, Map<TopicPartition, Long> logStarts) {
    Map<TopicPartition, Long> ends = cluster.topics().highWatermarks(topic.partitions());
    if (since.isNow()) {
      return ends;
    }
    Map<TopicPartition, Long> starts = cluster.topics().offsetsSince(since.millis(), ends);
    if (starts.entrySet().stream()
        .anyMatch(
            start ->
                start.getValue() > 0 && start.getValue().equals(logStarts.get(start.getKey())))) {
      cluster
          .notes()
          .note(
              "The range starts where a partition's log does, so retention may have taken older"
                  + " orders of it.");
    }
    return starts;
  }

  private TopicReader open(Topic topic, Fetching fetching) {
    Map<TopicPartition, Long> starts =
        new HashMap<>(cluster.topics().startOffsets(topic.partitions()));
    if (selection.since() != null) {
      starts.putAll(since(selection.since(), topic, starts));
    }
    String group = selection.group();
    if (group != null) {
      Group known = new Group(cluster, group);
      known.refuseIfLive();
      Map<TopicPartition, Long> offsets = known.offsets();
      cluster
          .topics()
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
    return new TopicReader(cluster, topic, starts, selection.isolation(), group, fetching);
  }

  private void missing(String what) {
    incomplete = true;
    cluster.notes().say(what);
  }

  private final class Printing implements TopicReader.Sink {
    private final TopicReader reader;
    private final boolean isFollowing;

    Printing(TopicReader reader, boolean isFollowing) {
      this.reader = reader;
      this.isFollowing = isFollowing;
    }

    @Override
    public void record(ConsumerRecord<byte[], byte[]> record) {
      if (selection.includes(record)) {
        output.print(TopicReader.toOrder(record), record.offset());
        count++;
      }
    }

    @Override
    public void reached(Map<TopicPartition, Long> next) {
      if (isFollowing || selection.group() != null) {
        output.flush();
      }
      if (selection.group() != null) {
        Acl.group("Read", selection.group()).neededToRun(() -> reader.commit(next));
      }
    }

    @Override
    public void lost(OffsetRange offsets) {
      missing("Kafka deleted " + offsets + " before this read got there.");
    }
  }
}
