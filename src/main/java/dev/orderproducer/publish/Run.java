package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.RepeatedCheck;
import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.diagnose.Explanation;
import dev.orderproducer.guard.look.TopicLook;
import dev.orderproducer.job.Job;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.order.OrderOutput;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.plan.Plan;
import dev.orderproducer.plan.Planner;
import dev.orderproducer.plan.PlanningReport;
import dev.orderproducer.publish.outcome.Commits;
import dev.orderproducer.publish.outcome.LastTransaction;
import dev.orderproducer.publish.outcome.Outcome;
import dev.orderproducer.publish.outcome.Result;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.settings.Consent;
import dev.orderproducer.store.LoadTopic;
import dev.orderproducer.store.StoredLoad;
import dev.orderproducer.upgrade.EarlierVersions;
import dev.orderproducer.upgrade.Upgrade;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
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
  private final Optional<LoadTopic> loadTopic;
  private PlanningReport report = new PlanningReport();
  private boolean sends;
  private @Nullable DeadlineProducer producer;

  public Run(Job job, SendOptions options, Cluster cluster) {
    this.job = job;
    this.options = options;
    this.cluster = cluster;
    this.notes = cluster.notes();
    this.loadTopic =
        job.load()
            .map(load -> new LoadTopic(cluster, load, new EarlierVersions(job.terms().flags())));
  }

  /**
   * Opens a load topic for a command that sends no orders. It too reads every release's records.
   */
  public static LoadTopic loadTopic(Cluster cluster, Load load) {
    return new LoadTopic(cluster, load, new EarlierVersions(Flags.NONE));
  }

  /**
   * A plan, and the records of the load topic that it rests on.
   *
   * @param loadIds those whose records must still be the newest when the plan is applied
   */
  private record Planned(Plan plan, StoredLoad seen, Set<String> loadIds) {}

  /** Commits the orders that no earlier run has. */
  public Result publish() {
    sends = true;
    return resultOf(() -> apply(planAndInit()));
  }

  /** Plans again until the checkpoints that the plan relies on are still the newest. */
  private Planned planAndInit() {
    Optional<Planned> plan = tryPlanAndInit(peek());
    for (int attempt = 1; plan.isEmpty(); attempt++) {
      if (attempt == MAX_ATTEMPTS) {
        throw new FailureException("The load's checkpoint keeps moving; run one copy at a time.");
      }
      plan = tryPlanAndInit(loadTopic.orElseThrow().readToEnd(job.terms().kind()));
    }
    return plan.get();
  }

  /** Returns no plan if the load may have newer checkpoints than those that were seen. */
  private Optional<Planned> tryPlanAndInit(StoredLoad seen) {
    Planned planned;
    try {
      planned = checkAndPlan(seen);
    } catch (RefusalException e) {
      if (!(seen.mayBeStale() && e.isProvisional()) || options.consent() == Consent.MISSING) {
        throw e;
      }
      // An open transaction may hide a newer checkpoint that would lift this refusal. So fence the
      // load's other runs, and let the caller read to the end and plan again.
      newProducer(
              ProducerSettings.forCheckpointsAlone(
                  cluster.settings(), options.commits(), List.of()))
          .initTransactions();
      return Optional.empty();
    }
    Plan plan = planned.plan();
    if (plan.writes()) {
      options.consent().require(() -> String.join(" ", describe(plan)));
      requireNonNull(producer).initTransactions();
    }
    boolean isCurrent = !(plan.writes() || seen.mayBeStale()) || isUnchanged(planned);
    return isCurrent ? Optional.of(planned) : Optional.empty();
  }

  private StoredLoad peek() {
    return loadTopic.map(topic -> topic.peek(job.terms().kind())).orElse(StoredLoad.NONE);
  }

  private boolean isUnchanged(Planned planned) {
    return loadTopic
        .map(topic -> topic.areUnchanged(planned.loadIds(), planned.seen()))
        .orElse(true);
  }

  private Outcome apply(Planned planned) {
    Plan plan = planned.plan();
    Sending sending = new Sending(plan, job, options, cluster);
    if (plan.writes() || totals().refusedFiles() == 0) {
      sending.prepare(() -> isUnchanged(planned));
    }
    if (plan.writes()) {
      sending.commit(requireNonNull(producer));
    }
    totals().requireNoFileRefused();
    return Outcome.of(totals());
  }

  /** {@code --plan}: stops before initTransactions. */
  public Result plan() {
    return resultOf(() -> showPlan(peek()));
  }

  private Outcome showPlan(StoredLoad seen) {
    if (seen.mayBeStale()) {
      notes.note(
          "An open transaction in the load topic may hide a newer checkpoint, so a run may skip"
              + " more.");
    }
    checkAndPlan(seen).plan().describePreparations().forEach(notes::note);
    totals().requireNoFileRefused();
    return new Outcome.Planned();
  }

  /**
   * {@code --dry-run}: stops after the check, and prints each record as a reader would decode it.
   */
  public Totals dryRun(Function<OrderDecoder, OrderOutput> outputs) {
    TargetTopics topics = TargetTopics.ofDryRun(cluster, job);
    for (CheckedInput input :
        new Planner(job, cluster, topics, Ledger.empty(job.load().map(Load::id).orElse("")), report)
            .dryRun()) {
      OrderOutput output = outputs.apply(input.encoding().schemas().decoder());
      input.readRecords(
          cluster.stop(),
          (order, row) -> {
            output.print(order.record(), null);
            return true;
          });
      output.flush();
    }
    report.warning().ifPresent(notes::say);
    return totals();
  }

  private Planned checkAndPlan(StoredLoad seen) {
    report = new PlanningReport();
    TargetTopics topics = TargetTopics.in(cluster, job);
    Upgrade upgrade =
        Upgrade.of(seen, job.terms(), job.inputs(), new RepeatedCheck(job, topics), cluster.stop());
    Planner planner = new Planner(job, cluster, topics, upgrade.ledger(), report);
    Plan plan = planner.plan();
    if (plan.writes()) {
      ProducerSettings settings =
          ProducerSettings.forPlan(cluster.settings(), options.commits(), plan, job.terms());
      settings.requireUsable(cluster);
      // Create the producer while the topics' records are being read, so that the two waits
      // overlap.
      TopicLook look = planner.guards().startLook(plan.inputsWithNewOrders());
      newProducer(settings);
      planner.guards().judgeTopics(look);
    }
    return new Planned(plan, seen, upgrade.loadsCounted());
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
              String.join(", ", plan.preparations().topics().keySet())));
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
            report.files(),
            job.terms().isFeed(),
            report.schemas(),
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
    report.warning().ifPresent(notes::say);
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
