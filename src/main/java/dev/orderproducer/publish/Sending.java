package dev.orderproducer.publish;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.Progress;
import dev.orderproducer.load.CheckpointWriter;
import dev.orderproducer.load.Checkpoints;
import dev.orderproducer.load.ExpectedCheckpoint;
import dev.orderproducer.load.FeedProgress;
import dev.orderproducer.load.LoadProgress;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.PlannedOrder;
import dev.orderproducer.plan.CheckpointUpdate;
import dev.orderproducer.plan.Delivery;
import dev.orderproducer.plan.Job;
import dev.orderproducer.plan.Plan;
import dev.orderproducer.publish.outcome.AbortRequestedException;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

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
    job.inputs().forEach(OrderSource::refuseIfNotMeant);
    plan.registrations()
        .forEach(
            due ->
                plan.deliveries().forEach(delivery -> delivery.encoding().schemas().register(due)));
    if (plan.writes()) {
      options.receipts().open(cluster.timeout());
    }
    job.check().rejects().save(plan.rejects());
    plan.bookkeepingTopicsToCreate().forEach(topic -> topic.create(cluster));
    // A broker that is behind may have denied a load topic that was there all along.
    if (!plan.bookkeepingTopicsToCreate().isEmpty() && !checkpoints.areUnchanged(plan.reliesOn())) {
      throw new FailureException("A checkpoint of the load has turned up; run again.");
    }
    plan.topicsToCreate().forEach(topics::create);
  }

  void commit(DeadlineProducer producer) {
    OrderSource first =
        plan.deliveries().isEmpty()
            ? plan.updates().get(0).file()
            : plan.deliveries().get(0).input();
    CommitBoundary boundary = new CommitBoundary(options.commits(), first, topics, cluster);
    try (PendingOrders orders = new PendingOrders(inputs())) {
      long toSend =
          plan.deliveries().stream()
              .mapToLong(delivery -> delivery.checked().summary().toSend())
              .sum();
      cluster
          .notes()
          .during(
              new Progress(
                  "Sending", first.size() == 0 ? 0 : toSend, orders::handedOn, "orders", 1),
              () -> Transaction.run(producer, orders, boundary));
    } catch (RuntimeException e) {
      producer.settleDoubt();
      if (!producer.isCommitInDoubt() && !(e instanceof AbortRequestedException)) {
        cluster.stop().check();
      }
      throw producer.commits().aborts() > 0 ? topics.deletionOr(e) : e;
    }
  }

  /** Each input starts a thread that reads ahead, so it is made only when its turn comes. */
  private Iterator<PendingOrders.Input> inputs() {
    Optional<FeedProgress> feed =
        plan.feed()
            .map(
                planned ->
                    new FeedProgress(
                        job.load().orElseThrow(),
                        planned.record(),
                        planned.storesKeys(),
                        planned.encoding().newHasher(planned.record())));
    return Stream.concat(
            plan.updates().stream().map(update -> pending(update, feed.orElseThrow())),
            plan.deliveries().stream().map(delivery -> pending(delivery, feed)))
        .iterator();
  }

  private PendingOrders.Input pending(CheckpointUpdate update, FeedProgress feed) {
    return new PendingOrders.Input(
        new ReadAhead(
            each ->
                update.readOrders(
                    order -> each.accept(new PlannedOrder.Skipped(order)), cluster.stop()),
            cluster.stop()),
        feed.updating(update.checkpoints()));
  }

  private PendingOrders.Input pending(Delivery delivery, Optional<FeedProgress> feed) {
    Map<String, Topic> created = topics.byName();
    return new PendingOrders.Input(
        new ReadAhead(each -> delivery.readAgain(created, each), cluster.stop()),
        delivery
            .checkpoint()
            .map(expected -> writer(delivery, expected, feed))
            .orElse(CheckpointWriter.NONE));
  }

  private CheckpointWriter writer(
      Delivery delivery, ExpectedCheckpoint expected, Optional<FeedProgress> feed) {
    LoadProgress progress =
        new LoadProgress(
            expected,
            delivery.encoding().schemas().fingerprinted(delivery.schemasUsed()),
            topics.byName());
    return feed.map(whole -> whole.sending(progress, expected.feedEntry().orElseThrow()))
        .orElse(progress);
  }
}
