package dev.orderproducer.inspect;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.OpenTransaction;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.kafka.TransactionAdmin;
import dev.orderproducer.kafka.TransactionalWriter;
import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.wording.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/**
 * Finds end offsets that split no transaction. A record does not show its transaction, so the only
 * proof is a moment at which none was open.
 */
final class WholeTransactions {
  private static final Duration RETRY = Duration.ofMillis(5);

  private final Cluster cluster;
  private final Topic topic;
  private Optional<Set<TransactionalWriter>> earlier = Optional.empty();

  WholeTransactions(Cluster cluster, Topic topic) {
    this.cluster = cluster;
    this.topic = topic;
  }

  /** Ends at or past the high watermarks of now. Throws if there are none within the wait. */
  Map<TopicPartition, Long> awaitEnds(Duration wait) {
    Deadline deadline = Deadline.after(wait);
    Deadline silence = Deadline.after(Background.SILENCE);
    for (boolean told = false; ; cluster.stop().sleep(RETRY)) {
      Optional<Map<TopicPartition, Long>> ends =
          whileNothingIsWritten().or(this::whileOnlyPlainRecordsAreWritten);
      if (ends.isPresent()) {
        return ends.get();
      }
      if (deadline.passed()) {
        throw new FailureException(
            "Reading "
                + topic.name()
                + " is held back by "
                + inTheWay()
                + ". To get whole transactions, read when the writers pause; --until now stops at"
                + " the high watermarks instead, which may split one.");
      }
      if (!told && silence.passed()) {
        told = true;
        cluster
            .notes()
            .note("Waiting up to " + Durations.format(wait) + " for " + inTheWay() + "...");
      }
    }
  }

  private Optional<Map<TopicPartition, Long>> whileNothingIsWritten() {
    Map<TopicPartition, Long> stable = cluster.topics().stableOffsets(topic.partitions());
    return Optional.of(highWatermarks()).filter(stable::equals);
  }

  private Optional<Map<TopicPartition, Long>> whileOnlyPlainRecordsAreWritten() {
    Map<TopicPartition, Long> from = highWatermarks();
    earlier = earlier.or(this::writers);
    Optional<Set<TransactionalWriter>> before =
        writers().filter(all -> all.stream().noneMatch(TransactionalWriter::isOpen));
    // Some clusters show a writer only while it is open, so seeing none proves nothing.
    return before
        .map(unused -> highWatermarks())
        .filter(
            ends ->
                writers().equals(before) && (!before.get().isEmpty() || noneHasEndedSince(from)));
  }

  /** A transaction ends with a marker, which takes an offset and is no record. */
  private boolean noneHasEndedSince(Map<TopicPartition, Long> from) {
    Map<TopicPartition, Long> to = highWatermarks();
    AtomicLong markers = new AtomicLong();
    to.forEach((partition, end) -> markers.addAndGet(end - from.getOrDefault(partition, end)));
    try (TopicReader reader =
        new TopicReader(cluster, topic, from, IsolationLevel.READ_UNCOMMITTED)) {
      return reader.readTo(to, record -> markers.decrementAndGet(), cluster.timeout())
          && markers.get() == 0;
    }
  }

  private Map<TopicPartition, Long> highWatermarks() {
    return cluster.topics().highWatermarks(topic.partitions());
  }

  private Optional<Set<TransactionalWriter>> writers() {
    return new TransactionAdmin(cluster).writers(topic.partitions());
  }

  private String inTheWay() {
    List<OpenTransaction> open =
        new TransactionAdmin(cluster).openBefore(highWatermarks(), earlier);
    earlier = writers();
    return open.isEmpty()
        ? "writes that leave no gap between their transactions"
        : OpenTransaction.describe(open);
  }
}
