package dev.orderproducer.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.orderproducer.lifecycle.StopSignal;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the exit code true when a signal comes. The JVM would exit with 130 or 143 at once, which
 * promises that nothing was committed. So the hook asks the run to stop and exits with its code.
 */
public final class Shutdown {
  private static final Duration REPORTING = Duration.ofSeconds(2);
  private static final Duration DIAGNOSING = Duration.ofSeconds(5);

  private final StopSignal stop = new StopSignal();
  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile Duration grace = REPORTING;
  private volatile @Nullable Integer code;

  public StopSignal stop() {
    return stop;
  }

  /** From here a stop may have to wait for a commit and its read-back, or for an abort. */
  void producing(Duration timeout) {
    grace = timeout.multipliedBy(2).plus(DIAGNOSING).plus(REPORTING);
  }

  /** The code is known, even if printing the report should block. */
  void decided(int exitCode) {
    code = exitCode;
  }

  void finished(int exitCode) {
    decided(exitCode);
    finished.countDown();
  }

  /** The shutdown hook. It also runs on a normal exit, so a late signal cannot change the code. */
  void endProcess() {
    stop.request();
    try {
      var unused = finished.await(grace.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    int exitCode = exitCode();
    if (exitCode != ExitCode.SIGNALLED) {
      Runtime.getRuntime().halt(exitCode);
    }
  }

  /** The run's own code, or else the best that can be said of a run that has not ended in time. */
  int exitCode() {
    return requireNonNullElse(
        code, stop.mayHaveCommitted() ? ExitCode.UNKNOWN : ExitCode.SIGNALLED);
  }
}
