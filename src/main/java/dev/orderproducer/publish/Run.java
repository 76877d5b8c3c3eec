package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.check.look.TopicLook;
import dev.orderproducer.diagnose.Explanation;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.Checkpoints;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.publish.outcome.AbortRequestedException;
import dev.orderproducer.publish.outcome.Commits;
import dev.orderproducer.publish.outcome.LastTransaction;
import dev.orderproducer.publish.outcome.Outcome;
import dev.orderproducer.publish.outcome.Result;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.run.FailureException;
import dev.orderproducer.run.Notes;
import dev.orderproducer.run.Progress;
import dev.orderproducer.run.RefusalException;
import dev.orderproducer.settings.Consent;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.jspecify.annotations.Nullable;

/** One producing run, from top to bottom. */
public final class Run implements AutoCloseable {
  /** Each attempt shuts out the load's other copies, so only new ones can force another. */
  private static final int MAX_ATTEMPTS = 5;

  private final Job job;
  private final Cluster cluster;
  private final Notes notes;
  private Planner planner;
  private @Nullable DeadlineProducer producer;

  public Run(Job job, Cluster cluster) {
    this.job = job;
    this.cluster = cluster;
    this.notes = cluster.notes();
    this.planner = new Planner(job, cluster, true);
  }

  /** Commits the orders that no earlier run has. */
  public Result publish() {
    return resultOf(() -> publish(job.checkpoints().peek(), 1));
  }

  private Outcome publish(Checkpoints.Snapshot seen, int attempt) {
    if (attempt > MAX_ATTEMPTS) {
      throw new FailureException("The load's checkpoint keeps moving; run one copy at a time.");
    }
    Plan plan;
    try {
      plan = checkAndPlan(seen);
    } catch (RefusalException e) {
      if (!(seen.heldBack() && e.isProvisional()) || job.consent() == Consent.MISSING) {
        throw e;
      }
      newProducer(planner.settings(InputSummary.UNREAD)).initTransactions();
      return publish(job.checkpoints().read(), attempt + 1);
    }
    if (plan.sends()) {
      job.consent().require(() -> String.join(" ", plan.describe()));
      requireNonNull(producer).initTransactions();
    }
    Checkpoints.Snapshot now = plan.sends() || seen.heldBack() ? job.checkpoints().read() : seen;
    if (!now.hasSameCheckpoints(seen)) {
      return publish(now, attempt + 1);
    }
    if (plan.sends() || plan.totals().refusedFiles() == 0) {
      apply(plan);
    }
    if (plan.sends()) {
      transactions(plan, requireNonNull(producer));
    }
    plan.totals().requireNoFileRefused();
    return Outcome.of(totals());
  }

  /** {@code --plan}: stops before initTransactions. */
  public Result plan() {
    return resultOf(() -> plan(job.checkpoints().peek()));
  }

  private Outcome plan(Checkpoints.Snapshot seen) {
    if (seen.heldBack()) {
      notes.note(
          "An open transaction in the load topic may hide a newer checkpoint, so a run may skip"
              + " more.");
    }
    Plan plan = checkAndPlan(seen);
    plan.describe().forEach(notes::note);
    plan.totals().requireNoFileRefused();
    return new Outcome.Planned();
  }

  /** {@code --dry-run}: stops after the check, and hands on the records. */
  public Totals dryRun(Consumer<Order> records) {
    for (Plan.Delivery delivery : planner.check(Checkpoints.Snapshot.NONE)) {
      delivery
          .input()
          .readAgain(
              order -> {
                cluster.stop().check();
                records.accept(order.record());
              });
    }
    return totals();
  }

  /** Reads the records of a dry run back by their schemas. */
  public OrderDecoder decoder() {
    return planner.schemasAfter(Checkpoint.NONE).decoder();
  }

  private Plan checkAndPlan(Checkpoints.Snapshot seen) {
    planner = new Planner(job, cluster, false);
    Plan plan = planner.plan(planner.check(seen));
    if (plan.sends()) {
      // The producer does nothing yet, but starting it takes as long as the look.
      TopicLook look = planner.look(plan);
      newProducer(plan.producer());
      look.requireFit();
    }
    return plan;
  }

  private DeadlineProducer newProducer(ProducerSettings settings) {
    closeProducer();
    notes.note("Transactional id: " + job.commits().id().name());
    producer = new DeadlineProducer(cluster, settings, KafkaProducer::new, job.receipts());
    return producer;
  }

  /** The registry comes first, since it alone may still refuse. */
  private void apply(Plan plan) {
    job.inputs().forEach(OrderSource::confirm);
    plan.registrations().forEach(planner::register);
    if (plan.sends()) {
      job.receipts().open(cluster.timeout());
    }
    job.check().rejects().save();
    plan.loadTopic().ifPresent(name -> job.checkpoints().create());
    plan.newTopics().forEach(planner.topics::create);
  }

  private void transactions(Plan plan, DeadlineProducer producer) {
    OrderSource first = plan.deliveries().get(0).input().orders;
    CommitBoundary boundary = new CommitBoundary(job.commits(), first, planner.topics, cluster);
    try (PendingOrders orders =
        new PendingOrders(
            plan.deliveries().stream()
                .map(
                    next ->
                        new PendingOrders.Input(
                            new ReadAhead(next.input()::readAgain, cluster.stop()),
                            next.checkpoints().get()))
                .iterator())) {
      long total = first.size() == 0 ? 0 : plan.totals().pending();
      notes.during(
          new Progress("Sending", total, orders::passed, "orders", 1),
          () -> Transaction.run(producer, orders, boundary));
    } catch (RuntimeException e) {
      producer.settleDoubt();
      if (!producer.isCommitInDoubt() && !(e instanceof AbortRequestedException)) {
        cluster.stop().check();
      }
      throw producer.commits().aborts() > 0 ? planner.topics.deletionOr(e) : e;
    }
  }

  private Totals totals() {
    return planner.totals(producer == null ? new Commits() : producer.commits());
  }

  private Result resultOf(Supplier<Outcome> steps) {
    Outcome outcome;
    try {
      outcome = steps.get();
    } catch (RuntimeException | Error e) {
      closeProducer();
      LastTransaction last = producer == null ? LastTransaction.SETTLED : producer.last();
      outcome = Outcome.of(totals(), last, e, cause -> new Explanation(cluster, cause).text());
    }
    return new Result(outcome, totals(), job.commits().id().name());
  }

  private void closeProducer() {
    if (producer != null) {
      producer.close();
    }
  }

  @Override
  public void close() {
    closeProducer();
    job.inputs().forEach(OrderSource::close);
    job.check().rejects().close();
    job.receipts().close();
  }
}
