package dev.orderproducer.publish;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.job.Job;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.ledger.SchemaHistory;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.Progress;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.PlannedOrder;
import dev.orderproducer.plan.Delivery;
import dev.orderproducer.plan.KeyBackfill;
import dev.orderproducer.plan.Plan;
import dev.orderproducer.plan.Preparations;
import dev.orderproducer.publish.outcome.AbortRequestedException;
import dev.orderproducer.store.CheckpointWriter;
import dev.orderproducer.store.LedgerWriter;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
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
    this.topics = new Destinations(cluster, plan.preparations().topics());
  }

  /** Topics are created last, so that a run which is still refused here leaves none. */
  void prepare(BooleanSupplier ledgerIsUnchanged) {
    Preparations preparations = plan.preparations();
    job.inputs().forEach(OrderSource::refuseIfNotMeant);
    preparations
        .registrations()
        .forEach(
            due ->
                plan.inputsWithNewOrders()
                    .forEach(input -> input.encoding().schemas().register(due)));
    if (plan.writes()) {
      options.receipts().open(cluster.timeout());
    }
    job.check().rejects().save(plan.rejects());
    preparations.bookkeepingTopicsToCreate().forEach(topic -> topic.create(cluster));
    // A broker that is behind may have denied a load topic that was there all along.
    if (!preparations.bookkeepingTopicsToCreate().isEmpty() && !ledgerIsUnchanged.getAsBoolean()) {
      throw new FailureException("A checkpoint of the load has turned up; run again.");
    }
    preparations.topicsToCreate().forEach(topics::create);
  }

  void commit(DeadlineProducer producer) {
    OrderSource first =
        plan.deliveries().isEmpty()
            ? plan.backfills().get(0).file()
            : plan.deliveries().get(0).checked().source();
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
    Optional<LedgerWriter> ledger = job.load().map(this::ledgerWriter);
    return Stream.concat(
            plan.backfills().stream().map(backfill -> pending(backfill, ledger.orElseThrow())),
            plan.deliveries().stream().map(delivery -> pending(delivery, ledger)))
        .iterator();
  }

  private LedgerWriter ledgerWriter(Load load) {
    return new LedgerWriter(
        load,
        plan.ledger(),
        Optional.ofNullable(plan.preparations().bookkeepingTopics().get(load.keyTopic()))
            .map(
                topic ->
                    new LedgerWriter.Keys(plan.encoding().newHasher(plan.ledger().keys()), topic)));
  }

  private PendingOrders.Input pending(KeyBackfill backfill, LedgerWriter ledger) {
    return new PendingOrders.Input(
        new ReadAhead(
            each ->
                backfill.readOrders(
                    order -> each.accept(new PlannedOrder.Skipped(order)), cluster.stop()),
            cluster.stop()),
        ledger.addingKeys(backfill.checkpoints()));
  }

  private PendingOrders.Input pending(Delivery delivery, Optional<LedgerWriter> ledger) {
    Map<String, Topic> created = topics.byName();
    CheckedInput input = delivery.checked();
    return new PendingOrders.Input(
        new ReadAhead(each -> input.readNewOrders(created, each), cluster.stop()),
        ledger.map(writer -> writerOf(delivery, writer, created)).orElse(CheckpointWriter.NONE));
  }

  private static CheckpointWriter writerOf(
      Delivery delivery, LedgerWriter ledger, Map<String, Topic> topics) {
    CheckedInput input = delivery.checked();
    SchemaHistory schemas = input.encoding().schemas().fingerprinted(input.schemasUsed());
    return delivery
        .checkpoint()
        .map(next -> ledger.sending(next, schemas, topics))
        .orElseGet(() -> ledger.counting(schemas, topics));
  }
}
