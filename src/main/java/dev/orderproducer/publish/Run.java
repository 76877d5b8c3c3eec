package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.check.look.TopicLook;
import dev.orderproducer.diagnose.Explanation;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.load.Checkpoints;
import dev.orderproducer.load.LoadTopic;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.plan.Delivery;
import dev.orderproducer.plan.FileResult;
import dev.orderproducer.plan.Job;
import dev.orderproducer.plan.Plan;
import dev.orderproducer.plan.Planner;
import dev.orderproducer.publish.outcome.Commits;
import dev.orderproducer.publish.outcome.LastTransaction;
import dev.orderproducer.publish.outcome.Outcome;
import dev.orderproducer.publish.outcome.Result;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.run.FailureException;
import dev.orderproducer.run.Notes;
import dev.orderproducer.run.RefusalException;
import dev.orderproducer.settings.Consent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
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
  private Planner planner;
  private @Nullable DeadlineProducer producer;

  public Run(Job job, SendOptions options, Cluster cluster) {
    this.job = job;
    this.options = options;
    this.cluster = cluster;
    this.notes = cluster.notes();
    this.checkpoints =
        job.load()
            .<Checkpoints>map(load -> new LoadTopic(cluster, load, job.perFile().isPresent()))
            .orElse(Checkpoints.NONE);
    this.planner = new Planner(job, cluster, true);
  }

  /** Commits the orders that no earlier run has. */
  public Result publish() {
    return resultOf(() -> publish(checkpoints.peek(), 1));
  }

  private Outcome publish(Checkpoints.Snapshot seen, int attempt) {
    if (attempt > MAX_ATTEMPTS) {
      throw new FailureException("The load's checkpoint keeps moving; run one copy at a time.");
    }
    Plan plan;
    try {
      plan = checkAndPlan(seen);
    } catch (RefusalException e) {
      if (!(seen.heldBack() && e.isProvisional()) || options.consent() == Consent.MISSING) {
        throw e;
      }
      newProducer(producerSettings(InputSummary.UNREAD, Map.of())).initTransactions();
      return publish(checkpoints.read(), attempt + 1);
    }
    if (plan.writes()) {
      options.consent().require(() -> String.join(" ", describe(plan)));
      requireNonNull(producer).initTransactions();
    }
    Checkpoints.Snapshot now = plan.writes() || seen.heldBack() ? checkpoints.read() : seen;
    if (!now.hasSameCheckpoints(seen)) {
      return publish(now, attempt + 1);
    }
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
    return resultOf(() -> plan(checkpoints.peek()));
  }

  private Outcome plan(Checkpoints.Snapshot seen) {
    if (seen.heldBack()) {
      notes.note(
          "An open transaction in the load topic may hide a newer checkpoint, so a run may skip"
              + " more.");
    }
    describe(checkAndPlan(seen)).forEach(notes::note);
    totals().requireNoFileRefused();
    return new Outcome.Planned();
  }

  /** {@code --dry-run}: stops after the check, and hands on the records. */
  public Totals dryRun(Consumer<Order> records) {
    for (Delivery delivery : planner.check(Checkpoints.Snapshot.NONE)) {
      delivery.readAgain(
          Map.of(),
          order -> {
            cluster.stop().check();
            records.accept(order.record());
          });
    }
    return totals();
  }

  /** Reads the records of a dry run back by their schemas. */
  public OrderDecoder decoder() {
    return planner.decoder();
  }

  private Plan checkAndPlan(Checkpoints.Snapshot seen) {
    planner = new Planner(job, cluster, false);
    var unused = planner.check(seen);
    Plan plan = planner.plan(checkpoints);
    if (plan.writes()) {
      ProducerSettings settings = producerSettings(totals().input(), plan.topics());
      settings.requireUsable(cluster);
      // The producer does nothing yet, but starting it takes as long as the look.
      TopicLook look = planner.startLook();
      newProducer(settings);
      look.requireFit();
    }
    return plan;
  }

  private List<String> describe(Plan plan) {
    List<String> lines = new ArrayList<>(plan.describePreparations());
    if (plan.writes()) {
      lines.add(
          String.format(
              Locale.ROOT,
              "Would skip %,d and send %,d to %s.",
              totals().skipped(),
              totals().pending(),
              String.join(", ", totals().input().requirements().keySet())));
    }
    return lines;
  }

  private ProducerSettings producerSettings(InputSummary input, Map<String, Topic> topics) {
    return new ProducerSettings(
        cluster.settings(),
        options.commits(),
        input,
        input.requirements().keySet().stream().map(topics::get).toList());
  }

  private DeadlineProducer newProducer(ProducerSettings settings) {
    closeProducer();
    notes.note("Transactional id: " + options.commits().id().name());
    producer = new DeadlineProducer(cluster, settings, KafkaProducer::new, options.receipts());
    return producer;
  }

  private Totals totals() {
    List<FileResult> results = planner.results();
    return results.isEmpty()
        ? Totals.NONE
        : new Totals(
            InputSummary.sum(results.stream().map(FileResult::input).toList()),
            results.stream().mapToLong(FileResult::skipped).sum(),
            planner.schemasUsed(),
            producer == null ? new Commits() : producer.commits(),
            job.perFile().isPresent() ? results : List.of());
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
