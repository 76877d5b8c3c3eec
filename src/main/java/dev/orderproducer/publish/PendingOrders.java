package dev.orderproducer.publish;

import dev.orderproducer.load.Resumption;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.Order;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The orders that this run is to send: all of the input, or in a load those past its checkpoint.
 */
final class PendingOrders {
  private final ReadAhead input;
  private final @Nullable Resumption resumption;

  /** Passes over what earlier runs committed, and refuses an input that starts otherwise. */
  PendingOrders(ReadAhead input, @Nullable Resumption resumption) {
    this.input = input;
    this.resumption = resumption;
    while (resumption != null && resumption.isBehindCheckpoint() && hasNext()) {
      var unused = next();
    }
  }

  boolean hasNext() {
    return input.hasNext();
  }

  EncodedOrder next() {
    EncodedOrder order = input.next();
    if (resumption != null) {
      resumption.add(order.original());
    }
    return order;
  }

  long skipped() {
    return resumption == null ? 0 : resumption.skipped();
  }

  /** In a load, the record that must be committed with the orders so far. */
  Optional<Order> checkpoint() {
    return Optional.ofNullable(resumption).map(Resumption::checkpoint);
  }
}
