package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.check.Verdict;
import dev.orderproducer.diagnose.Explanation;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.CheckpointWriter;
import dev.orderproducer.load.Checkpoints;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.publish.outcome.AbortRequestedException;
import dev.orderproducer.publish.outcome.LastTransaction;
import dev.orderproducer.publish.outcome.Outcome;
import dev.orderproducer.publish.outcome.Result;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.run.FailureException;
import dev.orderproducer.run.Progress;
import dev.orderproducer.run.RefusalException;
import java.util.Optional;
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
  private final Watcher watcher;
  private Totals totals = Totals.NONE;
  private @Nullable DeadlineProducer producer;
  private int attempts;

  public Run(Job job, Cluster cluster, Watcher watcher) {
    this.job = job;
    this.cluster = cluster;
    this.watcher = watcher;
  }

  /** Commits the orders that no earlier run has. */
  public Result publish() {
    return resultOf(() -> publish(job.checkpoints().peek()));
  }

  private Outcome publish(Checkpoints.Snapshot seen) {
    if (++attempts > MAX_ATTEMPTS) {
      throw new FailureException("The load's checkpoint keeps moving; run one copy at a time.");
    }
    Planner planner = new Planner(job, cluster, seen.checkpoint(), watcher);
    Plan plan;
    try {
      plan = planner.plan(check(planner));
    } catch (RefusalException e) {
      if (!(seen.heldBack() && e.isProvisional())) {
        throw e;
      }
      initTransactions(planner.settings(InputSummary.UNREAD));
      return publish(job.checkpoints().read());
    }
    if (plan.sends()) {
      initTransactions(plan.producer());
    }
    Checkpoints.Snapshot settled =
        plan.sends() || seen.heldBack() ? job.checkpoints().read() : seen;
    if (!settled.checkpoint().equals(seen.checkpoint())) {
      return publish(settled);
    }
    apply(plan, planner);
    if (plan.sends()) {
      transactions(plan.verdict(), planner);
    }
    return Outcome.of(totals());
  }

  /** {@code --plan}: stops before initTransactions. */
  public Result plan() {
    return resultOf(
        () -> {
          Checkpoints.Snapshot seen = job.checkpoints().peek();
          if (seen.heldBack()) {
            watcher
                .user()
                .note(
                    "An open transaction in the load topic may hide a newer checkpoint, so a run"
                        + " may skip more.");
          }
          Planner planner = new Planner(job, cluster, seen.checkpoint(), watcher);
          Plan plan = planner.plan(check(planner));
          if (plan.sends()) {
            newProducer(plan.producer());
          }
          plan.describe(watcher.user());
          return new Outcome.Planned();
        });
  }

  /** An input that has passed: a way to read its records, and to decode them again. */
  public record Checked(
      InputSummary summary, Consumer<Consumer<Order>> records, OrderDecoder decoder) {}

  /** {@code --dry-run}: stops after the check, and needs no cluster. */
  public Checked dryRun() {
    Planner planner = new Planner(job, cluster, Checkpoint.NONE, watcher);
    Verdict verdict = planner.checkAlone(() -> {});
    planner.requireSound(verdict);
    return new Checked(
        verdict.summary(),
        each ->
            verdict.readAgain(
                job.orders(),
                planner.encoder(),
                order -> {
                  watcher.stop().check();
                  each.accept(order.record());
                }),
        planner.schemas.decoder());
  }

  private Verdict check(Planner planner) {
    Verdict first = planner.checkAlone(cluster::connect);
    count(first, planner);
    Verdict verdict = planner.heldToTopics(first);
    count(verdict, planner);
    return verdict;
  }

  private void count(Verdict verdict, Planner planner) {
    totals =
        new Totals(
            verdict.summary(),
            verdict.skipped(),
            planner.schemas.history(verdict.topics()).uses(),
            totals.commits());
  }

  private void initTransactions(ProducerSettings settings) {
    newProducer(settings).initTransactions();
  }

  private DeadlineProducer newProducer(ProducerSettings settings) {
    closeProducer();
    watcher.user().note("Transactional id: " + job.commits().id().name());
    producer =
        new DeadlineProducer(
            cluster,
            settings,
            properties -> cluster.settings().build(() -> new KafkaProducer<>(properties)),
            job.receipts(),
            watcher.stop(),
            watcher.user());
    return producer;
  }

  /** The registry comes first, since it alone may still refuse. */
  private void apply(Plan plan, Planner planner) {
    job.orders().confirm();
    plan.registrations().forEach(planner.schemas::register);
    count(plan.verdict(), planner);
    if (plan.sends()) {
      job.receipts().open();
    }
    job.check().rejects().save();
    plan.loadTopic().ifPresent(name -> job.checkpoints().create());
    plan.newTopics().forEach(name -> planner.topics.create(name, watcher.user()));
  }

  private void transactions(Verdict verdict, Planner planner) {
    DeadlineProducer sender = requireNonNull(producer);
    OrderEncoder encoder = planner.encoder();
    CheckpointWriter checkpoints =
        job.checkpoints()
            .writer(
                verdict.resumption(),
                planner.topics.byName(),
                planner.schemas.history(verdict.topics()),
                verdict.summary().rejected());
    CommitBoundary boundary =
        new CommitBoundary(
            job.commits(), job.orders(), planner.topics, watcher.stop(), watcher.user());
    try (ReadAhead read =
        new ReadAhead(each -> verdict.readAgain(job.orders(), encoder, each), watcher.stop())) {
      PendingOrders orders = new PendingOrders(read, checkpoints);
      long total = job.orders().size() == 0 ? 0 : verdict.summary().toSend();
      watcher
          .progress()
          .run(
              new Progress.Meter("Sending", total, orders::passed, "orders", 1),
              () -> Transaction.run(sender, orders, boundary));
    } catch (RuntimeException e) {
      sender.settleDoubt();
      if (!sender.isCommitInDoubt() && !(e instanceof AbortRequestedException)) {
        watcher.stop().check();
      }
      Optional<FailureException> deletion =
          sender.commits().aborts() > 0 ? planner.topics.deletionBehind(e) : Optional.empty();
      throw deletion.isPresent() ? deletion.get() : e;
    }
  }

  private Totals totals() {
    return producer == null
        ? totals
        : new Totals(totals.input(), totals.skipped(), totals.schemas(), producer.commits());
  }

  private Result resultOf(Supplier<Outcome> steps) {
    Outcome outcome;
    try {
      outcome = steps.get();
    } catch (RuntimeException | Error e) {
      closeProducer();
      outcome =
          Outcome.of(
              totals(),
              producer == null ? LastTransaction.SETTLED : producer.last(),
              e,
              cause -> new Explanation(cluster, watcher.stop(), cause).text());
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
    job.orders().close();
    job.check().rejects().close();
    job.receipts().close();
  }
}
