package dev.orderproducer.testing;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Waiting in tests, always with a deadline. */
public final class Await {
  /**
   * A timeout that a test has a run wait out. The healthy steps before the fault must fit into it
   * too, even on a busy machine.
   */
  public static final String SHORT_TIMEOUT = "5s";

  private static final Duration LIMIT = Duration.ofSeconds(90);

  private Await() {}

  public static void until(String what, Callable<Boolean> condition) {
    long end = System.nanoTime() + LIMIT.toNanos();
    try {
      while (!condition.call()) {
        if (System.nanoTime() - end > 0) {
          throw new AssertionError("Waited in vain for " + what);
        }
        Thread.sleep(10);
      }
    } catch (Exception e) {
      throw new AssertionError("Failed while waiting for " + what, e);
    }
  }

  /** Starts work on a thread that never keeps the tests' JVM alive. */
  public static <T> Future<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  public static <T> T result(Future<T> future) {
    try {
      return future.get(LIMIT.toSeconds(), SECONDS);
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
