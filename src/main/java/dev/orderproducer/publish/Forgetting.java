package dev.orderproducer.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.diagnose.Explanation;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.load.Load;
import dev.orderproducer.load.LoadTopic;
import dev.orderproducer.order.Order;
import dev.orderproducer.publish.outcome.Outcome;
import dev.orderproducer.publish.outcome.ReceiptLog;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.run.RefusalException;
import dev.orderproducer.settings.Consent;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.kafka.clients.producer.KafkaProducer;

/**
 * {@code forget}: removes a load's checkpoints in one transaction, which shuts out any run of it.
 */
public final class Forgetting {
  private Forgetting() {}

  /** Ends as a run does. */
  public static Outcome run(Cluster cluster, Load load, Consent consent) {
    LoadTopic topic = new LoadTopic(cluster, load, false);
    if (topic.keys(false).isEmpty() && topic.keys(true).isEmpty()) {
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
    DeadlineProducer producer =
        new DeadlineProducer(
            cluster,
            new ProducerSettings(cluster.settings(), options, InputSummary.UNREAD, List.of()),
            KafkaProducer::new,
            ReceiptLog.NONE);
    try {
      producer.initTransactions();
      Set<String> keys = new HashSet<>(topic.keys(true));
      keys.add(load.id());
      producer.beginTransaction();
      keys.forEach(
          key ->
              producer.sendCheckpoint(
                  new Order(load.topic(), key.getBytes(UTF_8), null, List.of(), 0, null)));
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
}
