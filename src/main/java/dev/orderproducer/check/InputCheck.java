package dev.orderproducer.check;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.load.Load;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.EncodedOrders;
import dev.orderproducer.order.InputListener;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.Problem;
import dev.orderproducer.order.Row;
import dev.orderproducer.run.StopSignal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The first read of the input. It finds every problem before anything is sent. */
public final class InputCheck {
  private static final int PROBLEMS_KEPT = 10;

  private final @Nullable Load load;
  private final @Nullable Rejects rejects;
  private final long commitEvery;
  private final StopSignal stop;
  private final InputListener user;
  private final Set<String> notesGiven = new HashSet<>();

  /** Tells the user of every problem as it is found, so listing all takes no memory. */
  public InputCheck(
      @Nullable Load load, @Nullable Rejects rejects, StopSignal stop, InputListener user) {
    this.rejects = rejects;
    this.load = load;
    this.commitEvery = load == null ? Long.MAX_VALUE : load.commitEvery();
    this.stop = stop;
    this.user = user;
  }

  /** Reads all of the input. */
  public InputSummary run(EncodedOrders orders, Runnable atFirstOrder) {
    if (rejects != null) {
      rejects.clear();
    }
    Reading reading = new Reading(atFirstOrder);
    orders.read(reading::order, reading);
    stop.check();
    return reading.summary();
  }

  /** An order with a load's key would replace its checkpoint. */
  private Optional<String> problemWithTopic(String name) {
    return name.equals(Load.DEFAULT_TOPIC) || (load != null && name.equals(load.topic()))
        ? Optional.of("topic " + name + " holds the checkpoints of loads; send orders to another")
        : Topic.problemWithName(name);
  }

  private final class Reading implements InputListener {
    private final Runnable atFirstOrder;
    private final OrderCounts counts = new OrderCounts(commitEvery);
    private final List<Problem> problems = new ArrayList<>();
    private final List<Problem> rejected = new ArrayList<>();
    private long problemCount;
    private long rejectCount;
    private boolean complete = true;

    Reading(Runnable atFirstOrder) {
      this.atFirstOrder = atFirstOrder;
    }

    void order(EncodedOrder order) {
      stop.check();
      if (counts.add(order.record())) {
        atFirstOrder.run();
        problemWithTopic(order.record().topic()).ifPresent(what -> problem(order.place(), what));
      }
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
        rejects.add(problem, row.text().get());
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
      return counts.summary(
          problemCount > 0 ? problems : rejected, problemCount, rejectCount, complete);
    }
  }
}
