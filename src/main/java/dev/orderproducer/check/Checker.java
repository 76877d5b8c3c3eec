package dev.orderproducer.check;

import dev.orderproducer.job.Job;
import dev.orderproducer.job.Rejects;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.ledger.EarlierRuns;
import dev.orderproducer.ledger.FlagChanges;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Match;
import dev.orderproducer.ledger.Survey;
import dev.orderproducer.ledger.Tally;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.problem.FixedFlags;
import dev.orderproducer.schema.TopicSchemas;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Checks the inputs of one run, each with the schemas that its ledger calls for. */
public final class Checker {
  private final Job job;
  private final Cluster cluster;
  private final TargetTopics topics;
  private final EarlierRuns earlier;
  private final Placement placement;
  private final FixedFlags fixedNow;
  private final FixedFlags fixedAfterCommit;

  /** It stays out of the map, since a short run would notice the linking of a record's hashCode. */
  private final Encoding ofNewInput;

  /** Inputs with the same earlier schemas share an encoding, so that the registry is asked once. */
  private final Map<EarlierRuns, Encoding> encodings = new HashMap<>();

  public Checker(Job job, Cluster cluster, TargetTopics topics, Ledger ledger) {
    this.job = job;
    this.cluster = cluster;
    this.topics = topics;
    this.earlier = ledger.earlierRuns();
    this.fixedNow = new FlagChanges(ledger, job.terms()).fixedFlags();
    this.fixedAfterCommit = new FlagChanges(ledger.under(job.terms()), job.terms()).fixedFlags();
    this.placement = Placement.of(job.terms().flags(), ledger, cluster.notes());
    this.ofNewInput = newEncoding(earlier);
  }

  /** The encoding of an input that continues no checkpoint. */
  public Encoding encoding() {
    return ofNewInput;
  }

  private Encoding encodingAfter(EarlierRuns runs) {
    return runs.equals(earlier) ? ofNewInput : encodings.computeIfAbsent(runs, this::newEncoding);
  }

  private Encoding newEncoding(EarlierRuns runs) {
    return new Encoding(new TopicSchemas(job.schemas(), runs), placement, Additions.of(job));
  }

  /**
   * Loads and runs with --rejects check the topics' limits row by row. Any other run is checked
   * without a broker first.
   */
  public CheckedInput check(MatchedInput input, Optional<SentKeys> sentKeys) {
    return input.match() instanceof Match.Loaded
        ? unchecked(input, RowRoles.Role.COVERED, Skipped.NONE)
        : read(input, checksLimitsRowByRow() ? topics.limits() : OrderEncoder.NONE, sentKeys);
  }

  /** An input of which the feed has sent every row just as it stands needs no second read. */
  public CheckedInput unchanged(MatchedInput input) {
    return unchecked(
        input, RowRoles.Role.SKIPPED, new Skipped(input.match().survey().orders(), 0, 0));
  }

  private CheckedInput unchecked(
      MatchedInput input, RowRoles.Role ofEveryRow, Skipped byTheirKeys) {
    Survey survey = input.match().survey();
    InputCheck.Steps idle = steps(input, OrderEncoder.NONE, Optional.empty());
    return new CheckedInput(
        input,
        idle.encoding(),
        idle.tally(),
        KeyFindings.only(byTheirKeys),
        InputSummary.unchecked(survey.orders()),
        survey.topics(),
        RowRoles.all(ofEveryRow, survey.orders()),
        new Rejects.Lines(0, 0),
        Optional.empty());
  }

  /** Reads a sound input again if some order exceeds its topic's limits, to find out which. */
  public Optional<CheckedInput> checkAgainIfOverLimits(CheckedInput checked) {
    return checksLimitsRowByRow() || topics.meet(checked.summary().requirements())
        ? Optional.empty()
        : Optional.of(read(checked.matched(), topics.limits(), Optional.empty()));
  }

  private boolean checksLimitsRowByRow() {
    return job.load().isPresent() || job.check().takesRejects();
  }

  private CheckedInput read(MatchedInput input, OrderEncoder limits, Optional<SentKeys> sentKeys) {
    return new InputCheck(job.check(), input, steps(input, limits, sentKeys), cluster).read();
  }

  private InputCheck.Steps steps(
      MatchedInput input, OrderEncoder limits, Optional<SentKeys> sentKeys) {
    Terms terms = job.terms();
    return new InputCheck.Steps(
        input
            .match()
            .committedPrefix()
            .map(prefix -> encodingAfter(earlier.continuing(prefix.checkpoint())))
            .orElse(ofNewInput),
        limits,
        new KeyComparison(terms, sentKeys),
        new Tally(terms.isFeed() && terms.usesCheckpoints()),
        fixedNow,
        fixedAfterCommit,
        topics::connect);
  }
}
