package dev.orderproducer.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.orderproducer.cluster.Stop;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/**
 * Keeps the exit code true when a signal comes. The JVM would exit with 130 or 143 at once, which
 * promises that nothing was committed. So the hook asks the run to stop and exits with its code.
 */
public final class Shutdown {
  private static final Duration REPORTING = Duration.ofSeconds(2);
  private static final Duration DIAGNOSING = Duration.ofSeconds(5);

  private final Stop stop = new Stop();
  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile Duration grace = REPORTING;
  private volatile int code = ExitCode.SIGNALLED;

  public Stop stop() {
    return stop;
  }

  /** From here a commit is possible, and a stop may have to wait for a send and then an abort. */
  void producing(Duration timeout) {
    grace = timeout.multipliedBy(2).plus(DIAGNOSING).plus(REPORTING);
    code = ExitCode.UNKNOWN;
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
    if (code != ExitCode.SIGNALLED) {
      Runtime.getRuntime().halt(code);
    }
  }
}
