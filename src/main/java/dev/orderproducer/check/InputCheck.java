package dev.orderproducer.check;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.load.Load;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.Problem;
import dev.orderproducer.order.Row;
import dev.orderproducer.order.SeenKeys;
import dev.orderproducer.run.Progress;
import dev.orderproducer.run.RefusalException;
import dev.orderproducer.wording.Count;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The first read of the input. It finds every problem before anything is sent, and decides for each
 * row whether it is committed already, to be sent, or a reject.
 */
public final class InputCheck implements OrderSink {
  static final int PROBLEMS_KEPT = 10;

  private final CheckOptions options;

  private final Steps steps;
  private final Cluster cluster;

  private final Map<String, Boolean> topicIsGood = new HashMap<>();
  private final Set<String> topics = new LinkedHashSet<>();
  private final Map<String, TopicRequirements.Builder> requirements = new LinkedHashMap<>();
  private final List<Long> turns = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();
  private final List<Problem> rejects = new ArrayList<>();
  private final SeenKeys encodedKeys = new SeenKeys();
  private long rows;
  private long committed;
  private long toSend;
  private long problemCount;
  private long rejectCount;
  private long transactionBytes;
  private long largestTransactionBytes;
  private boolean complete = true;
  private boolean encodingFailed;

  /** Ends a read in which every further row would have the same problem. */
  private static final class HopelessException extends RuntimeException {}

  /**
   * What an order goes through.
   *
   * @param asThen tells the rejects from the orders that a checkpoint covers
   * @param encoder is for all other orders
   * @param atFirstOrder runs at the first of each topic
   */
  public record Steps(
      Resumption resumption, OrderEncoder asThen, OrderEncoder encoder, Runnable atFirstOrder) {}

  /** Tells the user of every problem as it is found, so listing all takes no memory. */
  public InputCheck(CheckOptions options, Steps steps, Cluster cluster) {
    this.options = options;

    this.steps = steps;
    this.cluster = cluster;
  }

  public Verdict read(OrderSource source) {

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
    turns.add(rows);
    Map<String, TopicRequirements> required = new LinkedHashMap<>();
    requirements.forEach((name, builder) -> required.put(name, builder.build()));
    topics.addAll(required.keySet());
    InputSummary summary =
        new InputSummary(
            committed + toSend,
            toSend,
            largestTransactionBytes,
            required,
            problemCount > 0 ? problems : rejects,
            problemCount,
            rejectCount,
            complete);
    List<String> listed = summary.problems().stream().map(Problem::toString).toList();
    return new Verdict(
        summary,
        topics,
        steps.resumption(),
        whyRefused(summary)
            .map(why -> new RefusalException(why, listed, encodingFailed))
            .or(this::unexpectedCount),
        turns);
  }

  @Override
  public void order(Order order, Row row) {
    if (!hasGoodTopic(order, row)) {
      next(false);
    } else if (steps.resumption().covers(order)) {
      committed(order, row);
    } else {
      toSend(order, row);
    }
  }

  private boolean hasGoodTopic(Order order, Row row) {
    String name = order.topic();
    Boolean good = topicIsGood.get(name);
    if (good == null) {
      steps.atFirstOrder().run();
      Optional<String> problem =
          name.equals(Load.DEFAULT_TOPIC) || name.equals(options.loadTopic())
              ? Optional.of(
                  "topic " + name + " holds the checkpoints of loads; send orders to another")
              : Topic.problemWithName(name);
      problem.ifPresent(what -> problem(row.place(), what));
      good = problem.isEmpty();
      topicIsGood.put(name, good);
    }
    return good;
  }

  private void committed(Order order, Row row) {
    try {
      var unused = encode(steps.asThen(), order, row);
    } catch (BadOrderException e) {
      // Any other fault has come with time, and made no reject of it then.
      if (e.fault() == BadOrderException.Fault.ORDER) {
        unfit(row, e);
        return;
      }
    }
    next(false);
    committed++;
    topics.add(order.topic());
    steps.resumption().addCommitted(order);
  }

  private void toSend(Order order, Row row) {
    Order record;
    try {
      record = encode(steps.encoder(), order, row);
    } catch (BadOrderException e) {
      unfit(row, e);
      return;
    }
    next(true);
    steps.resumption().addToSend(order, row);
    // The first transaction holds all mends.
    long first = Math.max(options.commitEvery(), steps.resumption().mends());
    boolean begins = toSend >= first && (toSend - first) % options.commitEvery() == 0;
    toSend++;
    transactionBytes = (begins ? 0 : transactionBytes) + record.size() + Order.OVERHEAD_BYTES;
    largestTransactionBytes = Math.max(largestTransactionBytes, transactionBytes);
    requirements
        .computeIfAbsent(order.topic(), name -> new TopicRequirements.Builder())
        .add(record);
  }

  /** Rows are grouped by their key's text, and a key schema may make one key of 7 and 07. */
  private Order encode(OrderEncoder encoder, Order order, Row row) throws BadOrderException {
    Order record = encoder.encode(order, row);
    byte[] key = record.key();
    if (options.grouped() && key != null && !Arrays.equals(key, order.key())) {
      encodedKeys
          .add(key, row.place())
          .ifPresent(
              earlier ->
                  problem(
                      row.place(),
                      "under its schema, the key is the same as at "
                          + earlier
                          + "; spell it alike in all of the order's rows, and keep those"
                          + " together"));
    }
    return record;
  }

  private void unfit(Row row, BadOrderException why) {
    encodingFailed = true;
    String what = String.valueOf(why.getMessage());
    switch (why.fault()) {
      case ORDER -> badOrder(row, what);
      case RUN -> problem(row.place(), what);
      case HEADER -> {
        stopped(row.place(), what);
        throw new HopelessException();
      }
    }
  }

  /** Counts a row. A run that will be refused needs no record of which, and could have millions. */
  private void next(boolean send) {
    cluster.stop().check();
    if (send != (turns.size() % 2 == 1) && problemCount == 0 && rejectCount <= maxRejects()) {
      turns.add(rows);
    }
    rows++;
  }

  private long maxRejects() {
    return options.rejects().limit().orElse(0);
  }

  @Override
  public void badOrder(Row row, String what) {
    next(false);
    if (options.rejects().limit().isEmpty()) {
      problem(row.place(), what);
      return;
    }
    steps.resumption().addReject();
    Problem reject = new Problem(row.place(), what);
    cluster.notes().problem(reject.toString());
    if (rejectCount < PROBLEMS_KEPT) {
      rejects.add(reject);
    }
    if (rejectCount++ < maxRejects()) {
      options.rejects().add(reject, row.text());
    }
  }

  @Override
  public void problem(Place place, String what) {
    cluster.stop().check();
    // Its neighbours are committed as they stand, so mending it into one of them would not do.
    boolean old =
        !steps.resumption().isProven() && steps.resumption().checkpoint().hasUnknownGaps();
    Problem problem =
        new Problem(
            place,
            what
                + (old
                    ? "; but if the load's rejects file names this line, delete the line, or finish"
                        + " with release 0.2.0"
                    : ""));
    cluster.notes().problem(problem.toString());
    if (problemCount++ < PROBLEMS_KEPT) {
      problems.add(problem);
    }
  }

  @Override
  public void stopped(Place place, String what) {
    complete = false;
    problem(place, what);
  }

  @Override
  public void note(String note) {
    cluster.notes().note(note);
  }

  private Optional<String> whyRefused(InputSummary input) {
    if (problemCount > 0) {
      return Optional.of(
          "Found "
              + Count.of(problemCount, "problem")
              + " in the input"
              + (complete ? "" : ", and the rest was not checked")
              + (problemCount > PROBLEMS_KEPT ? "; --verbose lists all." : "."));
    }
    if (rejectCount > maxRejects() || (rejectCount > 0 && input.orders() == 0)) {
      return Optional.of(
          "Found "
              + Count.of(rejectCount, "bad order")
              + (input.orders() == 0
                  ? " and no good one"
                  : ", and --max-rejects is " + maxRejects())
              + "; check that the input and its flags are right.");
    }
    return Optional.empty();
  }

  private Optional<RefusalException> unexpectedCount() {
    return Optional.ofNullable(options.expect())
        .filter(expected -> expected != rows)
        .map(
            expected ->
                new RefusalException(
                    "--expect is %s but the input holds %s; check that the export is complete."
                        .formatted(expected, rows)));
  }
}
