package dev.orderproducer.format;

import dev.orderproducer.order.Order;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** Collects one order's value, and stops growing at the limit. */
final class OrderBuffer extends ByteArrayOutputStream {
  private boolean overflowed;

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    overflowed |= count + length > Order.MAX_BYTES;
    if (!overflowed) {
      super.write(bytes, offset, length);
    }
  }

  /** Empties the buffer, and returns what was written, or null if that was too much. */
  byte @Nullable [] take() {
    byte[] bytes = overflowed ? null : toByteArray();
    overflowed = false;
    reset();
    return bytes;
  }
}
