package dev.orderproducer.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.diagnose.Explanation;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.ledger.StoredKeys;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.Order;
import dev.orderproducer.publish.outcome.Outcome;
import dev.orderproducer.publish.outcome.ReceiptLog;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.settings.Consent;
import dev.orderproducer.store.LoadTopic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.KafkaProducer;

/**
 * {@code forget}: removes a load's checkpoints in one transaction, which shuts out any run of it.
 */
public final class Forgetting {
  private Forgetting() {}

  /**
   * Ends as a run does.
   *
   * @param stillCounts gets the id of each separate load that a feed has taken over. Those stay,
   *     because another script may still run them
   */
  public static Outcome run(
      Cluster cluster, Load load, Consent consent, Consumer<String> stillCounts) {
    LoadTopic topic = Run.loadTopic(cluster, load);
    LoadTopic.Traces seen = topic.peekAtTraces();
    if (seen.keys().isEmpty() && topic.readTraces().keys().isEmpty()) {
      throw new RefusalException(
          "There is no load "
              + load.id()
              + " in "
              + load.topic()
              + "; loads lists those that there are.");
    }
    consent.require(
        () -> "Would forget load " + load.id() + ", so that a rerun sends everything again.");
    CommitOptions options =
        new CommitOptions(
            new TransactionalId(load.transactionalId(), TransactionalId.Origin.LOAD),
            null,
            Long.MAX_VALUE,
            OptionalInt.empty(),
            Duration.ZERO,
            false);
    List<String> names =
        seen.ledger().keys().count() > 0
            ? List.of(load.topic(), load.keyTopic())
            : List.of(load.topic());
    List<Topic> written =
        names.stream().flatMap(name -> cluster.topics().find(name, "Write").stream()).toList();
    DeadlineProducer producer =
        new DeadlineProducer(
            cluster,
            ProducerSettings.forCheckpointsAlone(cluster.settings(), options, written),
            KafkaProducer::new,
            ReceiptLog.NONE);
    try {
      producer.initTransactions();
      LoadTopic.Traces traces = topic.readTraces();
      List<Order> tombstones = tombstones(cluster, load, traces);
      topic.separateLoadsOf(traces.ledger()).forEach(stillCounts);
      producer.beginTransaction();
      tombstones.forEach(producer::sendCheckpoint);
      producer.commitTransaction();
      return new Outcome.Committed();
    } catch (RuntimeException e) {
      if (!producer.isCommitInDoubt()) {
        producer.abortTransaction();
      }
      return Outcome.of(
          Totals.NONE, producer.last(), e, cause -> new Explanation(cluster, cause).text());
    } finally {
      producer.close();
    }
  }

  private static List<Order> tombstones(Cluster cluster, Load load, LoadTopic.Traces traces) {
    List<Order> tombstones = new ArrayList<>();
    StoredKeys keyRecords = traces.ledger().keys();
    // The producer would create a missing key topic, and with the wrong policy.
    if (keyRecords.count() > 0 && cluster.topics().find(load.keyTopic(), "Write").isPresent()) {
      for (int serial = 0; serial < keyRecords.count(); serial++) {
        tombstones.add(tombstone(load.keyTopic(), keyRecords.kafkaKey(serial)));
      }
    }
    Set<String> keys = new HashSet<>(traces.keys());
    keys.add(load.id());
    keys.forEach(key -> tombstones.add(tombstone(load.topic(), key.getBytes(UTF_8))));
    return tombstones;
  }

  private static Order tombstone(String topic, byte[] key) {
    return new Order(topic, key, null, List.of(), 0, null);
  }
}
