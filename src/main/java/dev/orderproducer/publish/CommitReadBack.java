package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.cluster.Cluster;
import dev.orderproducer.cluster.Fence;
import dev.orderproducer.cluster.Stuck;
import dev.orderproducer.cluster.Topic;
import dev.orderproducer.cluster.TopicReader;
import dev.orderproducer.cluster.Topics;
import dev.orderproducer.cluster.Waiter;
import dev.orderproducer.load.LoadTopic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.RecordMetadata;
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
  private final Plan plan;
  private final RecordMetadata witness;
  private final TopicPartition partition;

  /** Takes Kafka's answer to the transaction's last send, which in a load is its checkpoint. */
  CommitReadBack(Cluster cluster, Plan plan, RecordMetadata witness) {
    this.cluster = cluster;
    this.plan = plan;
    this.witness = witness;
    this.partition = new TopicPartition(witness.topic(), witness.partition());
  }

  /** Takes how long the transaction may still stay open. A signal shortens the wait. */
  Verdict settle(Duration leftOfTransaction) {
    Duration open = leftOfTransaction.plus(LoadTopic.ABORT_DELAY);
    Future<Verdict> reading = Waiter.start(() -> read(cluster.unstoppable(), open));
    CommitWait wait =
        new CommitWait(open.plus(cluster.waiter().timeout().multipliedBy(2)), cluster.waiter());
    try {
      return cluster
              .waiter()
              .finishes("the transaction's fate to be read back", reading, wait::over)
          ? Waiter.result(reading)
          : Verdict.UNKNOWN;
    } catch (RuntimeException | Error e) {
      return Verdict.UNKNOWN;
    }
  }

  private Verdict read(Cluster cluster, Duration mayStayOpen) {
    Topics topics = new Topics(cluster);
    Topic topic = topics.require(witness.topic(), "Read");
    if (plan.idIsOwn()) {
      var unused = new Fence(cluster).fence(plan.transactionalId());
    }
    boolean open =
        requireNonNull(topics.stableOffsets(List.of(partition)).get(partition)) <= witness.offset();
    Duration timeout = cluster.waiter().timeout();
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
        new TopicReader(cluster, topic, Map.of(partition, witness.offset()), isolation, null)) {
      if (!reader.readTo(
          Map.of(partition, witness.offset() + 1),
          record -> timestamps.add(record.timestamp()),
          wait)) {
        throw new Stuck("the record at offset " + witness.offset(), wait);
      }
    }
    return timestamps.contains(witness.timestamp());
  }

  /** How the user can find out what the run could not. */
  String advice() {
    if (plan.load() != null) {
      return "Run the same command again: it finds out, and sends only what is missing.";
    }
    return String.format(
        "A rerun could send the orders twice. To find out, run `%s` until it exits 0: if it shows"
            + " partition %s, offset %s, all were committed. If only `--isolation read_uncommitted`"
            + " shows that offset, none were. If neither shows it, compaction or retention has"
            + " taken it, and only the topic's readers can tell.",
        cluster
            .settings()
            .commands()
            .of("consume", "-t", witness.topic(), "-o", "json", "--until", "now"),
        witness.partition(),
        witness.offset());
  }
}
