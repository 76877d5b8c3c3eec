package dev.orderproducer.publish;

import dev.orderproducer.cluster.Brokers;
import dev.orderproducer.cluster.Causes;
import dev.orderproducer.cluster.Cluster;
import dev.orderproducer.cluster.Durations;
import dev.orderproducer.cluster.Topic;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Refusal;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** One producing run: check the input, check the topics, initialise, deliver. */
public final class Publisher implements AutoCloseable {
  private static final Duration MIN_TRANSACTION_TIMEOUT = Duration.ofSeconds(1);

  private final Cluster cluster;
  private final Plan plan;
  private final Problems problems;
  private final Tally tally;
  private @Nullable Transaction transaction;

  public Publisher(Cluster cluster, Plan plan, Problems problems, Tally tally) {
    this.cluster = cluster;
    this.plan = plan;
    this.problems = problems;
    this.tally = tally;
  }

  /** Never throws: every ending is an outcome. */
  public Outcome publish(OrderSource source) {
    InputCheck input = new InputCheck(plan, problems, cluster.waiter(), cluster::connect);
    Delivery delivery;
    try {
      input.run(source);
      if (input.orders() == 0) {
        return new Outcome.Empty();
      }
      Map<String, Topic> topics =
          new TopicCheck(cluster, plan, problems).run(source, input.demands());
      cluster.waiter().note("Transactional id: " + plan.transactionalId());
      ProducerSettings settings = new ProducerSettings(cluster, plan, input, topics.values());
      delivery = new Delivery(initialise(settings), plan, cluster, tally, settings.needsOwnBatch());
    } catch (RuntimeException | Error e) {
      return nothingSent(e, cluster);
    } finally {
      tally.checked(input.orders());
    }
    return delivery.run(source);
  }

  /** Lowers a default timeout that the broker rejects. A rejected init has fenced nobody. */
  private Transaction initialise(ProducerSettings settings) {
    Duration timeout = settings.chosenTimeout().orElseGet(settings::defaultTimeout);
    while (true) {
      Transaction attempt =
          new Transaction(new KafkaProducer<>(settings.with(timeout)), timeout, cluster.waiter());
      transaction = attempt;
      try {
        attempt.init();
        return attempt;
      } catch (KafkaException e) {
        if (!Causes.mention(e, Brokers.MAX_TRANSACTION_TIMEOUT)) {
          throw e;
        }
      }
      attempt.close();
      Duration rejected = timeout;
      Optional<Duration> max =
          new Brokers(cluster).maxTransactionTimeout().filter(m -> m.compareTo(rejected) < 0);
      if (settings.chosenTimeout().isPresent()
          || rejected.compareTo(MIN_TRANSACTION_TIMEOUT) <= 0) {
        throw new Refusal(
            "The transaction timeout of "
                + Durations.format(rejected)
                + " is above the broker's "
                + Brokers.MAX_TRANSACTION_TIMEOUT
                + max.map(m -> " of " + Durations.format(m)).orElse("")
                + "; lower --transaction-timeout.");
      }
      timeout = max.orElse(rejected.dividedBy(2));
    }
  }

  static Outcome nothingSent(Throwable cause, Cluster cluster) {
    return Outcome.beforeSending(cause, cluster.explain(cause), cluster.waiter().stop());
  }

  @Override
  public void close() {
    if (transaction != null) {
      transaction.close();
    }
  }
}
