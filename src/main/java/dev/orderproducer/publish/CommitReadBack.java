package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.ClusterTimeoutException;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.kafka.Topics;
import dev.orderproducer.kafka.TransactionAdmin;
import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.publish.outcome.Receipt;
import dev.orderproducer.store.BookkeepingTopic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** Settles a commit in doubt by reading one of the transaction's records back. */
final class CommitReadBack {
  enum Verdict {
    COMMITTED,
    ABORTED,
    UNKNOWN
  }

  private final Cluster cluster;
  private final TransactionalId id;
  private final Receipt witness;
  private final TopicPartition partition;

  /**
   * The witness is Kafka's answer to the transaction's last send, which in a load is its
   * checkpoint.
   */
  CommitReadBack(Cluster cluster, TransactionalId id, Receipt witness) {
    this.cluster = cluster;
    this.id = id;
    this.witness = witness;
    this.partition = new TopicPartition(witness.topic(), witness.partition());
  }

  /**
   * Waits until the transaction must have ended, one way or the other. A signal shortens the wait.
   */
  Verdict settle(Duration leftOfTransaction) {
    Duration open = leftOfTransaction.plus(BookkeepingTopic.ABORT_DELAY);
    Future<Verdict> reading =
        Background.start(() -> read(cluster.inBackground(cluster.timeout()), open));
    CommitWait wait =
        new CommitWait(
            open.plus(cluster.timeout().multipliedBy(2)), cluster.timeout(), cluster.stop());
    try {
      return cluster.finishes("the transaction's fate to be read back", reading, wait::over)
          ? Background.result(reading)
          : Verdict.UNKNOWN;
    } catch (RuntimeException | Error e) {
      return Verdict.UNKNOWN;
    }
  }

  private Verdict read(Cluster cluster, Duration mayStayOpen) {
    Topics topics = cluster.topics();
    Topic topic = topics.require(witness.topic(), "Read");
    if (id.origin() == TransactionalId.Origin.RANDOM) {
      var unused = new TransactionAdmin(cluster).fence(id.name());
    }
    boolean open =
        requireNonNull(topics.stableOffsets(List.of(partition)).get(partition)) <= witness.offset();
    Duration timeout = cluster.timeout();
    if (finds(
        cluster,
        topic,
        IsolationLevel.READ_COMMITTED,
        open ? timeout.plus(mayStayOpen) : timeout)) {
      return Verdict.COMMITTED;
    }
    // A record that compaction or retention took is missing too, and proves nothing.
    return finds(cluster, topic, IsolationLevel.READ_UNCOMMITTED, timeout)
        ? Verdict.ABORTED
        : Verdict.UNKNOWN;
  }

  private boolean finds(Cluster cluster, Topic topic, IsolationLevel isolation, Duration wait) {
    List<Long> timestamps = new ArrayList<>();
    try (TopicReader reader =
        new TopicReader(cluster, topic, Map.of(partition, witness.offset()), isolation)) {
      if (!reader.readTo(
          Map.of(partition, witness.offset() + 1),
          record -> timestamps.add(record.timestamp()),
          wait)) {
        throw new ClusterTimeoutException("the record at offset " + witness.offset(), wait);
      }
    }
    return timestamps.contains(witness.timestamp());
  }
}
