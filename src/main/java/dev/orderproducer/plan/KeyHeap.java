package dev.orderproducer.plan;

import dev.orderproducer.job.Job;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import java.util.Locale;
import org.apache.commons.lang3.mutable.MutableLong;

/** The heap that a feed needs for the keys of a run's new orders. They may take half of it. */
record KeyHeap(Job job) {
  private static final int BYTES_PER_KEY = 40;

  /** Grouping keeps the place of each key too. */
  private static final int BYTES_PER_GROUP = 32;

  private static final long MEGABYTE = 1024 * 1024;
  private static final long STEP_MEGABYTES = 64;

  private long bytesPerOrder() {
    return 2L * (BYTES_PER_KEY + (job.check().grouped() ? BYTES_PER_GROUP : 0));
  }

  long maxOrders() {
    return Runtime.getRuntime().maxMemory() / bytesPerOrder();
  }

  /** Counts all the orders, so that the setting which it names is sure to do. */
  RefusalException tooSmall(StopSignal stop) {
    MutableLong orders = new MutableLong();
    for (OrderSource input : job.inputs()) {
      if (input.fileName() != null) {
        input.read(OrderSink.ofGoodOrders(stop, (order, row) -> orders.increment()));
      }
    }
    // Java keeps up to an eighth of the heap for its collector.
    long megabytes = orders.longValue() * bytesPerOrder() / MEGABYTE * 8 / 7;
    return new RefusalException(
        String.format(
            Locale.ROOT,
            "This run has more than %,d new orders, whose keys do not fit Java's heap; name fewer"
                + " files, or raise the heap with JAVA_OPTS=-Xmx%dm.",
            maxOrders(),
            (megabytes / STEP_MEGABYTES + 1) * STEP_MEGABYTES));
  }
}
