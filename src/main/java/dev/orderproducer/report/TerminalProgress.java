package dev.orderproducer.report;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.Progress;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** A progress bar for work that takes long. It watches from aside, and so slows nothing. */
final class TerminalProgress {
  private static final Duration QUIET_START = Duration.ofMillis(500);
  private static final int REDRAW_MILLIS = 200;
  private static final int COLUMNS = 79;

  private final Terminal terminal;

  TerminalProgress(Terminal terminal) {
    this.terminal = terminal;
  }

  void during(Progress meter, Runnable work) {
    if (meter.total() == 0) {
      work.run();
      return;
    }
    CountDownLatch done = new CountDownLatch(1);
    Future<?> watcher = Background.start(() -> watch(meter, done));
    try {
      work.run();
    } finally {
      done.countDown();
      Background.finishes(watcher, Deadline.after(QUIET_START)::passed);
    }
  }

  /** Returns whether the bar was shown. */
  private boolean watch(Progress meter, CountDownLatch done) throws InterruptedException {
    if (done.await(QUIET_START.toMillis(), MILLISECONDS) || !terminal.showsProgress()) {
      return false;
    }
    try (ProgressBar bar =
        new ProgressBarBuilder()
            .setTaskName(meter.activity())
            .setInitialMax(meter.total())
            .startsFrom(meter.done().getAsLong(), Duration.ZERO)
            .setUnit(" " + meter.unit(), meter.unitSize())
            .showSpeed()
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(REDRAW_MILLIS)
            .continuousUpdate()
            .setConsumer(new DelegatingProgressBarConsumer(terminal::showProgress, COLUMNS))
            .build()) {
      while (!done.await(REDRAW_MILLIS / 4, MILLISECONDS)) {
        bar.stepTo(meter.done().getAsLong());
      }
    } finally {
      terminal.clearProgress();
    }
    return true;
  }
}
