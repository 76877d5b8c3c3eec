package dev.orderproducer.publish;

import dev.orderproducer.load.LoadedOffsets;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.Order;
import dev.orderproducer.publish.outcome.Acknowledgements;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The orders that this run is to send: all of the input, or in a load those past its checkpoint.
 */
public final class PendingOrders {
  private final ReadAhead input;
  private final @Nullable Resumption resumption;
  private final AtomicLong passed;

  /**
   * Passes over what earlier runs committed, and refuses an input that starts otherwise.
   *
   * @param passed where to count the orders that were skipped or handed on, for other threads to
   *     see
   */
  public PendingOrders(ReadAhead input, @Nullable Resumption resumption, AtomicLong passed) {
    this.passed = passed;
    passed.set(0);
    this.input = input;
    this.resumption = resumption;
    while (resumption != null && resumption.isBehindCheckpoint() && hasNext()) {
      var unused = next();
    }
  }

  public boolean hasNext() {
    return input.hasNext();
  }

  public EncodedOrder next() {
    EncodedOrder order = input.next();
    if (resumption != null) {
      resumption.add(order.original());
    }
    passed.setRelease(passed.getPlain() + 1);
    return order;
  }

  public long skipped() {
    return resumption == null ? 0 : resumption.skipped();
  }

  /** In a load, the record that must be committed with the orders so far. */
  public Optional<Order> checkpoint(Acknowledgements transaction) {
    return Optional.ofNullable(resumption)
        .map(
            load ->
                load.checkpoint(
                    transaction.partitions().stream()
                        .map(
                            p ->
                                new LoadedOffsets(
                                    p.topic(), p.partition(), p.firstOffset(), p.lastOffset()))
                        .toList(),
                    Instant.now()));
  }
}
