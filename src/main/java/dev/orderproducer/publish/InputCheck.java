package dev.orderproducer.publish;

import dev.orderproducer.cluster.Demand;
import dev.orderproducer.cluster.Topic;
import dev.orderproducer.cluster.Waiter;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.Refusal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The first read of the input. It finds every problem before anything is sent. */
public final class InputCheck implements OrderSink {
  private final Plan plan;
  private final Problems problems;
  private final Waiter waiter;
  private final Runnable atFirstOrder;
  private final Map<String, Demand> demands = new LinkedHashMap<>();
  private final Set<String> notes = new HashSet<>();
  private long orders;
  private long transactionBytes;
  private long largestTransactionBytes;

  public InputCheck(Plan plan, Problems problems, Waiter waiter, Runnable atFirstOrder) {
    this.plan = plan;
    this.problems = problems;
    this.waiter = waiter;
    this.atFirstOrder = atFirstOrder;
  }

  /** Reads all of the input, and refuses it if anything is wrong. */
  public void run(OrderSource source) {
    source.read(this);
    waiter.stop().check();
    problems.refuseIfAny();
    Long expect = plan.expect();
    if (expect != null && expect != orders) {
      throw new Refusal(
          String.format(
              "--expect is %s but the input holds %s; check that the export is complete.",
              expect, orders));
    }
  }

  @Override
  public void order(Order own, Place place) {
    waiter.stop().check();
    if (orders++ == 0) {
      atFirstOrder.run();
    }
    Order order = own.plus(plan.headers());
    long size = order.size();
    if (size > Order.MAX_BYTES) {
      problem(place, Order.TOO_LARGE + "; shorten it");
    }
    transactionBytes += size + SendWindow.RECORD_OVERHEAD_BYTES;
    largestTransactionBytes = Math.max(largestTransactionBytes, transactionBytes);
    if (orders % plan.commitEvery() == 0) {
      transactionBytes = 0;
    }
    Demand demand = demands.get(order.topic());
    if (demand == null) {
      Topic.problemWithName(order.topic()).ifPresent(what -> problem(place, what));
      if (plan.isLoadTopic(order.topic())) {
        problem(
            place,
            "topic " + order.topic() + " holds the checkpoints of loads; send orders to another");
      }
      demand = new Demand();
      demands.put(order.topic(), demand);
    }
    demand.add(order);
  }

  @Override
  public void problem(Place place, String what) {
    waiter.stop().check();
    problems.add(place, what);
  }

  @Override
  public void note(String note) {
    if (notes.add(note)) {
      waiter.note(note);
    }
  }

  public long orders() {
    return orders;
  }

  long largestTransactionBytes() {
    return largestTransactionBytes;
  }

  /** What the orders ask of each of their topics. */
  Map<String, Demand> demands() {
    return demands;
  }
}
