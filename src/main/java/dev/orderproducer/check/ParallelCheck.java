package dev.orderproducer.check;

import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.EncodedOrders;
import dev.orderproducer.order.InputListener;
import dev.orderproducer.order.Place;
import dev.orderproducer.run.Background;
import dev.orderproducer.run.Notes;
import dev.orderproducer.run.StopSignal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Predicate;

/**
 * The first read on every core, for input that has no problem. At the first sign of one it gives
 * up, and a read from the top finds them all, in order and with their lines.
 */
final class ParallelCheck {
  private static final class GaveUpException extends RuntimeException {}

  private final long commitEvery;
  private final Predicate<String> isGoodTopic;
  private final StopSignal stop;
  private volatile boolean givenUp;

  ParallelCheck(long commitEvery, Predicate<String> isGoodTopic, StopSignal stop) {
    this.commitEvery = commitEvery;
    this.isGoodTopic = isGoodTopic;
    this.stop = stop;
  }

  Optional<OrderCounts> run(EncodedOrders orders, Runnable atFirstOrder, Notes notes) {
    List<Future<Part>> reads =
        orders.source().parts(Runtime.getRuntime().availableProcessors()).stream()
            .map(
                source ->
                    Background.start(
                        () ->
                            new Part(atFirstOrder)
                                .read(new EncodedOrders(source, orders.encoder(), false))))
            .toList();
    OrderCounts all = new OrderCounts(commitEvery);
    List<String> said = new ArrayList<>();
    try {
      for (Future<Part> read : reads) {
        Background.finishes(read, stop::requested);
        stop.check();
        Part part = Background.result(read);
        all.add(part.counts);
        said.addAll(part.notes);
      }
    } catch (GaveUpException e) {
      // The next read shares their file, so they must have ended.
      reads.forEach(read -> Background.finishes(read, stop::requested));
      return Optional.empty();
    } finally {
      givenUp = true;
    }
    said.forEach(notes::note);
    return reads.isEmpty() ? Optional.empty() : Optional.of(all);
  }

  private final class Part implements InputListener {
    private final OrderCounts counts = new OrderCounts(commitEvery);
    private final List<String> notes = new ArrayList<>();
    private final Runnable atFirstOrder;

    Part(Runnable atFirstOrder) {
      this.atFirstOrder = atFirstOrder;
    }

    Part read(EncodedOrders orders) {
      orders.read(this::order, this);
      return this;
    }

    private void order(EncodedOrder order) {
      if (counts.add(order.record())) {
        atFirstOrder.run();
        if (!isGoodTopic.test(order.record().topic())) {
          problem(order.place(), "");
        }
      }
      if (givenUp) {
        throw new GaveUpException();
      }
    }

    @Override
    public void problem(Place place, String what) {
      givenUp = true;
      throw new GaveUpException();
    }

    @Override
    public void note(String note) {
      notes.add(note);
    }
  }
}
