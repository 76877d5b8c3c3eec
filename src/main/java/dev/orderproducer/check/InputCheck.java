package dev.orderproducer.check;

import dev.orderproducer.job.CheckOptions;
import dev.orderproducer.job.Rejects;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.ledger.Match;
import dev.orderproducer.ledger.Positions;
import dev.orderproducer.ledger.Prefix;
import dev.orderproducer.ledger.Tally;
import dev.orderproducer.lifecycle.Progress;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.NulBytes;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Row;
import dev.orderproducer.order.SeenKeys;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.FixedFlags;
import dev.orderproducer.problem.Place;
import dev.orderproducer.problem.Problem;
import dev.orderproducer.wording.Count;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The check of one input. It finds every problem before anything is sent, and decides for each row
 * whether it is committed already, to be sent, or a reject.
 */
final class InputCheck implements OrderSink {
  /** A skipped order is only read, so it adds much less to a transaction's time than a sent one. */
  private static final int SKIPPING_SPEEDUP = 10;

  private static final Advice DELETE_OLD_REJECT =
      Advice.of("but if the load's rejects file names this line, delete the line");

  private final CheckOptions options;

  private final MatchedInput input;
  private final Positions coveredPositions;
  private final Steps steps;
  private final OrderEncoder encoder;
  private final Cluster cluster;

  private final Map<String, Boolean> topicIsGood = new HashMap<>();
  private final Set<String> topics = new LinkedHashSet<>();
  private final Map<String, TopicRequirements.Builder> requirements = new LinkedHashMap<>();
  private final RowRoles roles = new RowRoles();
  private final ProblemList problems = new ProblemList();
  private final ProblemList rejects = new ProblemList();
  private final SeenKeys encodedKeys = new SeenKeys(false);
  private long rows;
  private long position;
  private long covered;
  private long skipped;
  private long toSend;
  private long mendsToSend;

  private long transactionBytes;
  private long largestTransactionBytes;
  private boolean complete = true;

  /** A newer checkpoint may cover the order that failed, which would then not be encoded. */
  private boolean encodingFailed;

  private boolean lastOrderIsCommitted;

  /** Ends a read in which every further row would have the same problem. */
  private static final class HopelessException extends RuntimeException {}

  /**
   * What an order goes through.
   *
   * @param limits finds the records that their topics will not take
   * @param fixedNow the flags that a problem may not advise changing
   * @param fixedAfterCommit the same for a reject, which is read only after the run's commit
   * @param connectToCluster runs at the first order of each topic
   */
  record Steps(
      Encoding encoding,
      OrderEncoder limits,
      KeyComparison keys,
      Tally tally,
      FixedFlags fixedNow,
      FixedFlags fixedAfterCommit,
      Runnable connectToCluster) {}

  /** Tells the user of every problem as it is found, so listing all takes no memory. */
  InputCheck(CheckOptions options, MatchedInput input, Steps steps, Cluster cluster) {
    this.options = options;
    this.input = input;
    this.coveredPositions = input.match().covered();
    this.steps = steps;
    this.encoder = steps.encoding().forCheck();
    this.cluster = cluster;
  }

  CheckedInput read() {
    OrderSource source = input.source();
    long rejectsBefore = options.rejects().mark();

    try {
      cluster
          .notes()
          .during(
              new Progress("Checking", source.size(), source::position, "MB", 1_000_000),
              () -> source.read(this));
    } catch (HopelessException ignored) {
      // Its problem has been counted.
    }
    cluster.stop().check();

    Map<String, TopicRequirements> required = new LinkedHashMap<>();
    requirements.forEach((name, builder) -> required.put(name, builder.build()));

    long orders = covered + skipped + toSend;
    Optional<String> whyRefused = whyRefused(orders);
    List<Problem> told = (problems.count() > 0 ? problems : rejects).listed(rows - covered);
    InputSummary summary =
        new InputSummary(
            orders,
            toSend,
            largestTransactionBytes,
            required,
            whyRefused.isPresent()
                ? told
                : told.stream().map(reject -> reject.within(steps.fixedAfterCommit())).toList(),
            rejects.count(),
            complete);

    return new CheckedInput(
        input,
        steps.encoding(),
        steps.tally(),
        steps.keys().findings(),
        summary,
        topics,
        roles,
        new Rejects.Lines(rejectsBefore, options.rejects().mark()),
        whyRefused.map(
            why -> new RefusalException(why, Advice.NONE, summary.problems(), encodingFailed)));
  }

  @Override
  public void order(Order order, Row row) {
    if (!hasGoodTopic(order, row)) {
      next(RowRoles.Role.BAD);
    } else if (coveredPositions.contains(position)) {
      addCovered(order);
    } else {
      addNew(order, row);
    }
    position++;
  }

  private boolean hasGoodTopic(Order order, Row row) {
    String name = order.topic();
    Boolean good = topicIsGood.get(name);
    if (good == null) {
      steps.connectToCluster().run();
      Optional<String> problem =
          Stream.of(Load.DEFAULT_TOPIC, options.loadTopic())
                  .anyMatch(loads -> name.equals(loads) || name.equals(Load.keyTopicOf(loads)))
              ? Optional.of(
                  "topic " + name + " holds the checkpoints of loads; send orders to another")
              : Topic.problemWithName(name);
      problem.ifPresent(what -> problem(row.place(), new Complaint(what)));
      good = problem.isEmpty();
      topicIsGood.put(name, good);
    }
    return good;
  }

  private void addCovered(Order order) {
    next(RowRoles.Role.COVERED);
    covered++;
    lastOrderIsCommitted = true;
    topics.add(order.topic());
    steps.tally().addCovered(order);
  }

  private void addNew(Order order, Row row) {
    KeyComparison.Verdict verdict = steps.keys().judge(order);
    boolean isSent =
        verdict == KeyComparison.Verdict.SEND_NEW || verdict == KeyComparison.Verdict.SEND_UPDATE;
    Order record;
    try {
      record = verdict == KeyComparison.Verdict.SKIP_UNCHANGED ? order : encode(order, row);
      // The topic's limits judge only what is sent, since it may no longer take an old row's time.
      record = isSent ? steps.limits().encode(record, row) : record;
    } catch (BadOrderException e) {
      unfit(row, e);
      return;
    }
    // A new order above the last committed one stands where a reject was, so it is a mend.
    boolean isMend = isAmongCovered();
    if (isMend) {
      steps.tally().addMend(order);
    } else {
      steps.tally().addNew(order);
    }
    steps.keys().count(order, row);
    if (isSent) {
      next(
          verdict == KeyComparison.Verdict.SEND_NEW
              ? RowRoles.Role.TO_SEND
              : RowRoles.Role.TO_UPDATE);
      addToSend(record, isMend);
    } else {
      next(RowRoles.Role.SKIPPED);
      skipped++;
      topics.add(order.topic());
      addToTransaction(order.size() / SKIPPING_SPEEDUP);
    }
  }

  private boolean isAmongCovered() {
    return position < coveredPositions.end();
  }

  private void addToSend(Order record, boolean isMend) {
    mendsToSend += isMend ? 1 : 0;
    long inFirstTransaction = Math.max(options.commitEvery(), mendsToSend);
    if (toSend >= inFirstTransaction
        && (toSend - inFirstTransaction) % options.commitEvery() == 0) {
      transactionBytes = 0;
    }
    toSend++;
    addToTransaction(record.size() + Order.OVERHEAD_BYTES);
    requirements.computeIfAbsent(record.topic(), this::newRequirements).add(record);
  }

  private TopicRequirements.Builder newRequirements(String topic) {
    topics.add(topic);
    return new TopicRequirements.Builder();
  }

  private void addToTransaction(long bytes) {
    transactionBytes += bytes;
    largestTransactionBytes = Math.max(largestTransactionBytes, transactionBytes);
  }

  /** Rows are grouped by their key's text, and a key schema may make one key of 7 and 07. */
  private Order encode(Order order, Row row) throws BadOrderException {
    if (options.grouped() && row.hasNulBytes()) {
      // The bytes may have damaged a key, and so have parted a row from its order.
      throw new BadOrderException(NulBytes.COMPLAINT, BadOrderException.Fault.RUN);
    }
    Order record = encoder.encode(order, row);
    byte[] key = record.key();
    if (options.grouped() && key != null && !Arrays.equals(key, order.key())) {
      encodedKeys
          .add(key, row.place())
          .ifPresent(
              earlier ->
                  problem(
                      row.place(),
                      new Complaint(
                          "under its schema, the key is the same as at " + earlier,
                          "spell it alike in all of the order's rows, and keep those"
                              + " together")));
    }
    return record;
  }

  private void unfit(Row row, BadOrderException why) {
    encodingFailed = true;
    Complaint what = why.complaints().get(0);
    switch (why.fault()) {
      case ORDER -> badOrder(row, what);
      case RUN -> problem(row.place(), what);
      case HEADER -> {
        why.complaints().forEach(complaint -> stopped(row.headerPlace(), complaint));
        throw new HopelessException();
      }
    }
  }

  /** Counts a row. A run that will be refused needs no record of which, and could have millions. */
  private void next(RowRoles.Role role) {
    cluster.stop().check();
    lastOrderIsCommitted = false;
    if (problems.count() == 0 && rejects.count() <= maxRejects()) {
      roles.add(role);
    }
    rows++;
  }

  private long maxRejects() {
    return options.rejects().limit().orElse(0);
  }

  @Override
  public void badOrder(Row row, Complaint what) {
    next(RowRoles.Role.BAD);
    if (options.rejects().limit().isEmpty()) {
      problem(row.place(), what);
      return;
    }
    steps.tally().addReject();
    Problem reject = new Problem(row.place(), what).within(steps.fixedNow());
    cluster.notes().problem(reject.toString());
    rejects.add(reject);
    if (rejects.count() <= maxRejects()) {
      options.rejects().add(reject.within(steps.fixedAfterCommit()), row.text());
    }
  }

  @Override
  public void problem(Place place, Complaint what) {
    cluster.stop().check();
    Complaint allowed = what.within(steps.fixedNow());
    Problem problem =
        new Problem(
            place,
            mayHaveBeenSetAside()
                ? allowed.advising(allowed.advice().joined("; ", DELETE_OLD_REJECT))
                : allowed);
    cluster.notes().problem(problem.toString());
    problems.add(problem);
  }

  /** Mending such a row could change a committed neighbour, so it must be deleted. */
  private boolean mayHaveBeenSetAside() {
    Match match = input.match();
    Optional<Checkpoint> last =
        match instanceof Match.Differs differs
            ? Optional.of(differs.from())
            : match.prefix().map(Prefix::checkpoint);
    return isAmongCovered() && last.filter(known -> known.coverage().hasUnknownGaps()).isPresent();
  }

  @Override
  public boolean problemUnlessCommitted(Place place, Complaint what) {
    if (!lastOrderIsCommitted) {
      problem(place, what);
    }
    return !lastOrderIsCommitted;
  }

  @Override
  public void stopped(Place place, Complaint what) {
    complete = false;
    problem(place, what);
  }

  @Override
  public boolean isSlow() {
    return steps.encoding().isSlow()
        || steps.keys().isActive()
        || steps.tally().digestsWholeInput()
        || coveredPositions.end() > 0;
  }

  @Override
  public void note(String note) {
    cluster.notes().note(note);
  }

  private Optional<String> whyRefused(long orders) {
    long distinct = problems.distinctCount(rows - covered);
    if (distinct > 0) {
      return Optional.of(
          "Found "
              + Count.of(distinct, "problem")
              + " in the input"
              + (complete ? "" : ", and the rest was not checked")
              + (distinct > ProblemList.LISTED ? "; --verbose lists all." : "."));
    }
    if (rejects.count() > maxRejects() || (rejects.count() > 0 && orders == 0)) {
      return Optional.of(
          "Found "
              + Count.of(rejects.count(), "bad order")
              + (orders == 0 ? " and no good one" : ", and --max-rejects is " + maxRejects())
              + "; check that the input and its flags are right.");
    }
    return Optional.empty();
  }
}
