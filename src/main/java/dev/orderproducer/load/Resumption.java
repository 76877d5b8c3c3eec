package dev.orderproducer.load;

import dev.orderproducer.order.Order;
import org.jspecify.annotations.Nullable;

/** Follows the check through the orders that earlier runs committed, and proves them the same. */
public final class Resumption {
  private final Checkpoint earlier;
  private @Nullable LoadDigest digest;
  private boolean proven;

  public Resumption(Checkpoint earlier) {
    this.earlier = earlier;
    this.proven = earlier.orders() == 0;
  }

  public Checkpoint checkpoint() {
    return earlier;
  }

  /** Made on demand, since a run that is no load needs none. */
  LoadDigest digest() {
    if (digest == null) {
      digest = new LoadDigest();
    }
    return digest;
  }

  /** Whether the committed orders have all been found. Until then, none is to be sent. */
  public boolean isProven() {
    return proven;
  }

  /** Takes the input's next order, as it was read, while the proof is not complete. */
  public void add(Order order) {
    digest().add(order);
    proven = passed() == earlier.orders() && digest().hex().equals(earlier.sha256());
  }

  /** How many orders it has taken. */
  public long passed() {
    return digest().orders();
  }
}
