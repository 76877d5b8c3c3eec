package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.check.look.TopicLook;
import dev.orderproducer.diagnose.Explanation;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.load.Checkpoints;
import dev.orderproducer.load.LoadTopic;
import dev.orderproducer.load.StoredLoad;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.order.OrderOutput;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.plan.Delivery;
import dev.orderproducer.plan.Job;
import dev.orderproducer.plan.LookQuestions;
import dev.orderproducer.plan.Plan;
import dev.orderproducer.plan.Planner;
import dev.orderproducer.plan.PlanningReport;
import dev.orderproducer.publish.outcome.Commits;
import dev.orderproducer.publish.outcome.LastTransaction;
import dev.orderproducer.publish.outcome.Outcome;
import dev.orderproducer.publish.outcome.Result;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.settings.Consent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.jspecify.annotations.Nullable;

/** One producing run, from top to bottom. */
public final class Run implements AutoCloseable {
  /** Each attempt shuts out the load's other copies, so only new ones can force another. */
  private static final int MAX_ATTEMPTS = 5;

  private final Job job;
  private final SendOptions options;
  private final Cluster cluster;
  private final Notes notes;
  private final Checkpoints checkpoints;
  private PlanningReport results = new PlanningReport();
  private boolean sends;
  private @Nullable DeadlineProducer producer;

  public Run(Job job, SendOptions options, Cluster cluster) {
    this.job = job;
    this.options = options;
    this.cluster = cluster;
    this.notes = cluster.notes();
    this.checkpoints =
        job.load()
            .<Checkpoints>map(load -> new LoadTopic(cluster, load, job.feed().isPresent()))
            .orElse(Checkpoints.NONE);
  }

  /** Commits the orders that no earlier run has. */
  public Result publish() {
    sends = true;
    return resultOf(() -> apply(planAndInit()));
  }

  /** Plans again until the checkpoints that the plan relies on are still the newest. */
  private Plan planAndInit() {
    Optional<Plan> plan = tryPlanAndInit(checkpoints.peek());
    for (int attempt = 1; plan.isEmpty(); attempt++) {
      if (attempt == MAX_ATTEMPTS) {
        throw new FailureException("The load's checkpoint keeps moving; run one copy at a time.");
      }
      plan = tryPlanAndInit(checkpoints.readToEnd());
    }
    return plan.get();
  }

  /** Returns no plan if the load may have newer checkpoints than those that were seen. */
  private Optional<Plan> tryPlanAndInit(StoredLoad seen) {
    Plan plan;
    try {
      plan = checkAndPlan(seen);
    } catch (RefusalException e) {
      if (!(seen.mayBeStale() && e.dependsOnCheckpoint()) || options.consent() == Consent.MISSING) {
        throw e;
      }
      // An open transaction may hide a newer checkpoint that would lift this refusal. So fence the
      // load's other runs, and let the caller read to the end and plan again.
      newProducer(ProducerSettings.forCheckpointsAlone(cluster.settings(), options.commits()))
          .initTransactions();
      return Optional.empty();
    }
    if (plan.writes()) {
      options.consent().require(() -> String.join(" ", describe(plan)));
      requireNonNull(producer).initTransactions();
    }
    boolean isCurrent =
        !(plan.writes() || seen.mayBeStale()) || checkpoints.areUnchanged(plan.reliesOn());
    return isCurrent ? Optional.of(plan) : Optional.empty();
  }

  private Outcome apply(Plan plan) {
    Sending sending = new Sending(plan, job, options, cluster);
    if (plan.writes() || totals().refusedFiles() == 0) {
      sending.prepare(checkpoints);
    }
    if (plan.writes()) {
      sending.commit(requireNonNull(producer));
    }
    totals().requireNoFileRefused();
    return Outcome.of(totals());
  }

  /** {@code --plan}: stops before initTransactions. */
  public Result plan() {
    return resultOf(() -> showPlan(checkpoints.peek()));
  }

  private Outcome showPlan(StoredLoad seen) {
    if (seen.mayBeStale()) {
      notes.note(
          "An open transaction in the load topic may hide a newer checkpoint, so a run may skip"
              + " more.");
    }
    checkAndPlan(seen).describePreparations().forEach(notes::note);
    totals().requireNoFileRefused();
    return new Outcome.Planned();
  }

  /**
   * {@code --dry-run}: stops after the check, and prints each record as a reader would decode it.
   */
  public Totals dryRun(Function<OrderDecoder, OrderOutput> outputs) {
    for (Delivery delivery : Planner.dryRun(job, cluster, results)) {
      OrderOutput output = outputs.apply(delivery.encoding().schemas().decoder());
      delivery.readRecords(
          order -> {
            cluster.stop().check();
            output.print(order.record(), null);
          });
      output.flush();
    }
    return totals();
  }

  private Plan checkAndPlan(StoredLoad seen) {
    results = new PlanningReport();
    Plan plan = Planner.plan(job, cluster, seen, results);
    if (plan.writes()) {
      ProducerSettings settings =
          ProducerSettings.forPlan(cluster.settings(), options.commits(), plan);
      settings.requireUsable(cluster);
      // Create the producer while the topics' records are being read, so that the two waits
      // overlap.
      TopicLook look = TopicLook.start(cluster, LookQuestions.of(plan, job), results.schemas());
      newProducer(settings);
      look.requireFit();
    }
    return plan;
  }

  private List<String> describe(Plan plan) {
    List<String> lines = new ArrayList<>(plan.describePreparations());
    if (!plan.deliveries().isEmpty()) {
      Totals totals = totals().foreseen();
      lines.add(
          String.format(
              Locale.ROOT,
              "Would skip %,d and send %,d to %s.",
              totals.skipped(),
              totals.input().toSend(),
              String.join(", ", plan.topics().keySet())));
    }
    return lines;
  }

  private DeadlineProducer newProducer(ProducerSettings settings) {
    closeProducer();
    notes.note("Transactional id: " + options.commits().id().name());
    producer = new DeadlineProducer(cluster, settings, KafkaProducer::new, options.receipts());
    return producer;
  }

  private Totals totals() {
    Totals totals =
        Totals.of(
            results.files(),
            job.feed().isPresent(),
            results.schemas(),
            producer == null ? new Commits() : producer.commits());
    return sends ? totals : totals.foreseen();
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
    return new Result(outcome, totals(), options.commits().id().name());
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
    options.receipts().close();
  }
}
