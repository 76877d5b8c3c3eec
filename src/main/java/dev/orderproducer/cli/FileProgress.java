package dev.orderproducer.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.orderproducer.cluster.Deadline;
import dev.orderproducer.cluster.Waiter;
import dev.orderproducer.format.FileOrders;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.publish.Progress;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** A progress bar for files that take long to read. It watches from aside, and so slows nothing. */
record FileProgress(FileOrders files, Terminal terminal) implements Progress {
  private static final Duration QUIET_START = Duration.ofMillis(500);
  private static final int REDRAW_MILLIS = 200;
  private static final int COLUMNS = 79;
  private static final long MEGABYTE = 1_000_000;

  @Override
  public OrderSource of(String activity, OrderSource source) {
    return sink -> {
      CountDownLatch done = new CountDownLatch(1);
      Future<?> watcher = Waiter.start(() -> watch(activity, done));
      try {
        source.read(sink);
      } finally {
        done.countDown();
        Waiter.finishes(watcher, Deadline.after(QUIET_START)::passed);
      }
    };
  }

  /** Returns whether the bar was shown. */
  private boolean watch(String activity, CountDownLatch done) throws InterruptedException {
    if (done.await(QUIET_START.toMillis(), MILLISECONDS) || !terminal.showsProgress()) {
      return false;
    }
    try (ProgressBar bar =
        new ProgressBarBuilder()
            .setTaskName(activity)
            .setInitialMax(files.size())
            .startsFrom(files.position(), Duration.ZERO)
            .setUnit(" MB", MEGABYTE)
            .showSpeed()
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(REDRAW_MILLIS)
            .continuousUpdate()
            .setConsumer(new DelegatingProgressBarConsumer(terminal::showProgress, COLUMNS))
            .build()) {
      while (!done.await(REDRAW_MILLIS / 4, MILLISECONDS)) {
        bar.stepTo(files.position());
      }
    } finally {
      terminal.clearProgress();
    }
    return true;
  }
}
