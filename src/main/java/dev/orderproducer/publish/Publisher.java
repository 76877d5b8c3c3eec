package dev.orderproducer.publish;

import dev.orderproducer.cluster.Acl;
import dev.orderproducer.cluster.Brokers;
import dev.orderproducer.cluster.Causes;
import dev.orderproducer.cluster.Cluster;
import dev.orderproducer.cluster.Durations;
import dev.orderproducer.load.Load;
import dev.orderproducer.load.LoadTopic;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Refusal;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * One producing run: check the input, check the topics, initialise, read the checkpoint, deliver.
 */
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
  public Outcome publish(OrderSource source, Progress progress) {
    InputCheck input = new InputCheck(plan, problems, cluster.waiter(), cluster::connect);
    Delivery delivery;
    try {
      input.run(progress.of("Checking", source));
      if (input.orders() == 0) {
        refuseIfLoadHasOrders();
        return new Outcome.Empty();
      }
      TargetTopics topics = new TargetTopics(cluster, plan, input.demands().keySet());
      topics.check(source, input.demands(), problems, cluster.waiter().stop());
      delivery = prepare(input, topics);
    } catch (RuntimeException | Error e) {
      return Outcome.beforeSending(e, cluster.explain(e), cluster.waiter().stop());
    } finally {
      tally.checked(input.orders());
    }
    return delivery.run(progress.of("Sending", source));
  }

  /** An exporter that died at once leaves an empty input, which is shorter than any checkpoint. */
  private void refuseIfLoadHasOrders() {
    Load load = plan.load();
    if (load != null && new LoadTopic(cluster, load).check()) {
      var unused = new Resumption(load, new LoadTopic(cluster, load).read(), 0, Map.of());
    }
  }

  private Delivery prepare(InputCheck input, TargetTopics topics) {
    LoadTopic loadTopic = plan.load() == null ? null : new LoadTopic(cluster, plan.load());
    boolean loadTopicExists = loadTopic != null && loadTopic.check();
    cluster.waiter().note("Transactional id: " + plan.transactionalId());
    Transaction initialised =
        initialise(new ProducerSettings(cluster, plan, input, topics.byName().values()));
    Resumption resumption = null;
    if (loadTopic != null) {
      if (!loadTopicExists) {
        loadTopic.create();
      }
      resumption =
          new Resumption(loadTopic.load(), loadTopic.read(), input.orders(), topics.byName());
      resumption.requireRoomForEarlierOrders(topics::offsetsUsed);
    }
    return new Delivery(initialised, plan, cluster, tally, topics, resumption);
  }

  /** Lowers a default timeout that the broker rejects. A rejected init has fenced nobody. */
  private Transaction initialise(ProducerSettings settings) {
    Duration timeout = settings.chosenTimeout().orElseGet(settings::defaultTimeout);
    while (true) {
      Map<String, Object> properties = settings.with(timeout);
      Transaction attempt =
          new Transaction(
              cluster.build(() -> new KafkaProducer<>(properties)),
              timeout,
              cluster.waiter(),
              settings.timeForLargestOrder(),
              settings.sendWindow(),
              settings.unsendable());
      transaction = attempt;
      try {
        Acl.transactionalId(plan.transactionalId()).neededToRun(attempt::init);
        return attempt;
      } catch (KafkaException e) {
        if (!Causes.mention(e, Brokers.MAX_TRANSACTION_TIMEOUT)) {
          throw e;
        }
      }
      attempt.close();
      timeout = lowered(timeout, settings.chosenTimeout().isPresent());
    }
  }

  /** The broker's maximum, or half of what it rejected where we may not read that. */
  private Duration lowered(Duration rejected, boolean chosenByUser) {
    Optional<Duration> max =
        new Brokers(cluster).maxTransactionTimeout().filter(m -> m.compareTo(rejected) < 0);
    if (chosenByUser || rejected.compareTo(MIN_TRANSACTION_TIMEOUT) <= 0) {
      throw new Refusal(
          String.format(
              "The transaction timeout of %s is above the broker's %s%s; lower"
                  + " --transaction-timeout.",
              Durations.format(rejected),
              Brokers.MAX_TRANSACTION_TIMEOUT,
              max.map(m -> " of " + Durations.format(m)).orElse("")));
    }
    return max.orElse(rejected.dividedBy(2));
  }

  @Override
  public void close() {
    if (transaction != null) {
      transaction.close();
    }
  }
}
