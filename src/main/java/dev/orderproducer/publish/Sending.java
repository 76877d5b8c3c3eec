package dev.orderproducer.publish;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.load.CheckpointWriter;
import dev.orderproducer.load.Checkpoints;
import dev.orderproducer.load.FeedProgress;
import dev.orderproducer.load.LoadProgress;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.plan.Delivery;
import dev.orderproducer.plan.Job;
import dev.orderproducer.plan.Plan;
import dev.orderproducer.publish.outcome.AbortRequestedException;
import dev.orderproducer.run.Progress;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Applies a plan: registers its schemas, creates its topics, and commits its orders. */
final class Sending {
  private final Plan plan;
  private final Job job;
  private final SendOptions options;
  private final Cluster cluster;
  private final Destinations topics;

  Sending(Plan plan, Job job, SendOptions options, Cluster cluster) {
    this.plan = plan;
    this.job = job;
    this.options = options;
    this.cluster = cluster;
    this.topics = new Destinations(cluster, plan.topics());
  }

  /** Topics are created last, so that a run which is still refused here leaves none. */
  void prepare(Checkpoints checkpoints) {
    job.inputs().forEach(OrderSource::confirm);
    plan.registrations()
        .forEach(due -> plan.deliveries().forEach(delivery -> delivery.schemas().register(due)));
    if (plan.writes()) {
      options.receipts().open(cluster.timeout());
    }
    job.check().rejects().save();
    plan.loadTopicToCreate().ifPresent(name -> checkpoints.create());
    plan.topicsToCreate().forEach(topics::create);
  }

  void commit(DeadlineProducer producer) {
    OrderSource first = plan.deliveries().get(0).input();
    CommitBoundary boundary = new CommitBoundary(options.commits(), first, topics, cluster);
    Optional<FeedProgress> feed = plan.feed().map(FeedProgress::new);
    try (PendingOrders orders =
        new PendingOrders(
            plan.deliveries().stream().map(delivery -> pending(delivery, feed)).iterator())) {
      long toSend =
          plan.deliveries().stream()
              .mapToLong(delivery -> delivery.verdict().summary().toSend())
              .sum();
      cluster
          .notes()
          .during(
              new Progress("Sending", first.size() == 0 ? 0 : toSend, orders::passed, "orders", 1),
              () -> Transaction.run(producer, orders, boundary));
    } catch (RuntimeException e) {
      producer.settleDoubt();
      if (!producer.isCommitInDoubt() && !(e instanceof AbortRequestedException)) {
        cluster.stop().check();
      }
      throw producer.commits().aborts() > 0 ? topics.deletionOr(e) : e;
    }
  }

  private PendingOrders.Input pending(Delivery delivery, Optional<FeedProgress> feed) {
    Map<String, Topic> created = topics.byName();
    return new PendingOrders.Input(
        new ReadAhead(each -> delivery.readAgain(created, each), cluster.stop()),
        delivery.checkpointKey().isEmpty()
            ? CheckpointWriter.NONE
            : new LoadProgress(
                job.check().loadTopic(),
                delivery.verdict().resumption(),
                delivery.goal(),
                created,
                own -> feed.map(whole -> whole.withWhole(own)).orElse(List.of(own))));
  }
}
