package dev.orderproducer.publish;

import dev.orderproducer.order.Order;
import dev.orderproducer.publish.outcome.Acknowledgements;
import java.time.Duration;
import java.util.function.Predicate;

/**
 * Says when to flush in the middle of a transaction. The window starts small and follows the link's
 * speed, because megabytes queued for a slow link get no answer in time, and look like a dead
 * broker.
 */
final class SendWindow {
  private static final long MIN_BYTES = 64 * 1024;
  private static final long GROWTH = 8;
  private static final Duration TARGET = Duration.ofSeconds(2);

  /** A link that carries this much within the target needs no window. */
  private static final long FAST_BYTES = 32 * 1024 * 1024;

  /** The client limits a batch's packed size only, and other clients refuse to unpack 100 MB. */
  private static final long MAX_COMPRESSED_BYTES = 16 * 1024 * 1024;

  /** The heap that the compressor of each open batch takes. */
  private static final long COMPRESSOR_BYTES = 160 * 1024;

  /** The heap that the client and a receipt take for an order that is not yet answered. */
  private static final long BACKLOG_BYTES = 400;

  /** The client's buffer counts bytes on the wire, of which a tiny order has few. */
  private final long maxBacklog = Runtime.getRuntime().maxMemory() / 4 / BACKLOG_BYTES;

  private final long maxBytes;
  private final long maxOrders;
  private final Predicate<Order> needsOwnBatch;
  private long window = MIN_BYTES;
  private long bytes;
  private long orders;
  private long startNanos;

  SendWindow(boolean compresses, long partitions, Predicate<Order> needsOwnBatch) {
    long openBatches = Math.max(1, Runtime.getRuntime().maxMemory() / 4 / COMPRESSOR_BYTES);
    this.maxBytes = compresses ? MAX_COMPRESSED_BYTES : Long.MAX_VALUE;
    this.maxOrders = compresses && partitions > openBatches ? openBatches : Long.MAX_VALUE;
    this.needsOwnBatch = needsOwnBatch;
  }

  /** Counts an order that was just sent. */
  boolean isFullAfter(Order order, Acknowledgements answers) {
    if (orders++ == 0) {
      startNanos = System.nanoTime();
    }
    bytes += order.size() + Order.OVERHEAD_BYTES;
    return bytes >= window
        || orders >= maxOrders
        || needsOwnBatch.test(order)
        || (orders % 1024 == 0 && answers.backlog() >= maxBacklog);
  }

  /** Notes that all that was sent has been answered. */
  void flushed() {
    if (bytes >= window) {
      double carried =
          (double) bytes * TARGET.toNanos() / Math.max(1, System.nanoTime() - startNanos);
      long next = Math.max(MIN_BYTES, (long) Math.min(carried, (double) GROWTH * window));
      window = Math.min(maxBytes, next >= FAST_BYTES ? Long.MAX_VALUE : next);
    }
    bytes = 0;
    orders = 0;
  }
}
