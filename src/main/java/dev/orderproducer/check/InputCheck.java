package dev.orderproducer.check;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.load.Load;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.EncodedOrders;
import dev.orderproducer.order.InputListener;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.Problem;
import dev.orderproducer.order.Row;
import dev.orderproducer.run.StopSignal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The first read of the input. It finds every problem before anything is sent. */
public final class InputCheck {
  private static final int PROBLEMS_KEPT = 10;

  private final @Nullable Load load;
  private final @Nullable Rejects rejects;
  private final StopSignal stop;
  private final InputListener user;
  private final Set<String> notesGiven = new HashSet<>();

  /** Tells the user of every problem as it is found, so listing all takes no memory. */
  public InputCheck(
      @Nullable Load load, @Nullable Rejects rejects, StopSignal stop, InputListener user) {
    this.rejects = rejects;
    this.load = load;
    this.stop = stop;
    this.user = user;
  }

  public InputSummary run(EncodedOrders orders, Runnable atFirstOrder) {
    if (rejects != null) {
      rejects.clear();
    }
    Reading reading = new Reading(atFirstOrder);
    orders.read(reading::order, reading);
    stop.check();
    return reading.summary();
  }

  private final class Reading implements InputListener {
    private final Runnable atFirstOrder;
    private final long commitEvery = load == null ? Long.MAX_VALUE : load.commitEvery();
    private final Map<String, TopicRequirements.Builder> topics = new LinkedHashMap<>();
    private final List<Problem> problems = new ArrayList<>();
    private long problemCount;
    private final List<Problem> rejected = new ArrayList<>();
    private long rejectCount;
    private boolean complete = true;
    private long orders;
    private long transactionBytes;
    private long largestTransactionBytes;

    Reading(Runnable atFirstOrder) {
      this.atFirstOrder = atFirstOrder;
    }

    void order(EncodedOrder encoded) {
      stop.check();
      if (orders++ == 0) {
        atFirstOrder.run();
      }
      Order order = encoded.record();
      transactionBytes += order.size() + Order.OVERHEAD_BYTES;
      largestTransactionBytes = Math.max(largestTransactionBytes, transactionBytes);
      if (orders % commitEvery == 0) {
        transactionBytes = 0;
      }
      TopicRequirements.Builder topic = topics.get(order.topic());
      if (topic == null) {
        problemWithTopic(order.topic()).ifPresent(what -> problem(encoded.place(), what));
        topic = new TopicRequirements.Builder();
        topics.put(order.topic(), topic);
      }
      topic.add(order);
    }

    /** An order with a load's key would replace its checkpoint. */
    private Optional<String> problemWithTopic(String name) {
      return name.equals(Load.DEFAULT_TOPIC) || (load != null && name.equals(load.topic()))
          ? Optional.of("topic " + name + " holds the checkpoints of loads; send orders to another")
          : Topic.problemWithName(name);
    }

    @Override
    public void problem(Place place, String what) {
      stop.check();
      user.problem(place, what);
      if (problemCount++ < PROBLEMS_KEPT) {
        problems.add(new Problem(place, what));
      }
    }

    @Override
    public void badOrder(Row row, String what) {
      if (rejects == null) {
        problem(row.place(), what);
        return;
      }
      stop.check();
      Problem problem = new Problem(row.place(), what);
      user.problem(problem.place(), what);
      if (rejectCount < PROBLEMS_KEPT) {
        rejected.add(problem);
      }
      if (rejectCount++ < rejects.limit()) {
        rejects.add(problem, row.text());
      }
    }

    @Override
    public void stopped(Place place, String what) {
      complete = false;
      problem(place, what);
    }

    @Override
    public void note(String note) {
      if (notesGiven.add(note)) {
        user.note(note);
      }
    }

    InputSummary summary() {
      Map<String, TopicRequirements> requirements = new LinkedHashMap<>();
      topics.forEach((name, builder) -> requirements.put(name, builder.build()));
      return new InputSummary(
          orders,
          largestTransactionBytes,
          Collections.unmodifiableMap(requirements),
          List.copyOf(problemCount > 0 ? problems : rejected),
          problemCount,
          rejectCount,
          complete);
    }
  }
}
