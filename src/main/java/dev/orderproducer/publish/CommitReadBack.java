package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.ClusterTimeoutException;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.kafka.Topics;
import dev.orderproducer.kafka.TransactionAdmin;
import dev.orderproducer.load.LoadTopic;
import dev.orderproducer.run.Background;
import dev.orderproducer.run.Notes;
import dev.orderproducer.run.StopSignal;
import dev.orderproducer.run.Waiter;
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
  private final PublishOptions options;
  private final StopSignal stop;
  private final Notes notes;
  private final RecordMetadata witness;
  private final TopicPartition partition;

  /** Takes Kafka's answer to the transaction's last send, which in a load is its checkpoint. */
  CommitReadBack(
      Cluster cluster,
      PublishOptions options,
      RecordMetadata witness,
      StopSignal stop,
      Notes notes) {
    this.stop = stop;
    this.notes = notes;
    this.cluster = cluster;
    this.options = options;
    this.witness = witness;
    this.partition = new TopicPartition(witness.topic(), witness.partition());
  }

  /** Takes how long the transaction may still stay open. A signal shortens the wait. */
  Verdict settle(Duration leftOfTransaction) {
    Duration open = leftOfTransaction.plus(LoadTopic.ABORT_DELAY);
    Future<Verdict> reading =
        Background.start(() -> read(cluster.inBackground(cluster.timeout()), open));
    CommitWait wait =
        new CommitWait(open.plus(cluster.timeout().multipliedBy(2)), cluster.timeout(), stop);
    try {
      return new Waiter(notes)
              .finishes("the transaction's fate to be read back", reading, wait::over)
          ? Background.result(reading)
          : Verdict.UNKNOWN;
    } catch (RuntimeException | Error e) {
      return Verdict.UNKNOWN;
    }
  }

  private Verdict read(Cluster cluster, Duration mayStayOpen) {
    Topics topics = new Topics(cluster);
    Topic topic = topics.require(witness.topic(), "Read");
    if (options.idIsOwn()) {
      var unused = new TransactionAdmin(cluster).fence(options.transactionalId());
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
        new TopicReader(
            cluster, new StopSignal(), topic, Map.of(partition, witness.offset()), isolation)) {
      if (!reader.readTo(
          Map.of(partition, witness.offset() + 1),
          record -> timestamps.add(record.timestamp()),
          wait)) {
        throw new ClusterTimeoutException("the record at offset " + witness.offset(), wait);
      }
    }
    return timestamps.contains(witness.timestamp());
  }

  /** How the user can find out what the run could not. */
  String advice() {
    if (options.load() != null) {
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
