package dev.orderproducer.lifecycle;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Blocking calls on other threads. Kafka's overrun their own timeouts against a frozen broker and
 * know no signals, so the run waits for them from outside.
 */
public final class Background {
  private static final Duration INTERVAL = Duration.ofMillis(20);
  private static final Duration CLOSING = Duration.ofMillis(300);

  /** How long a wait lasts before the user is told. */
  public static final Duration SILENCE = Duration.ofSeconds(2);

  private Background() {}

  /** Starts a call on a thread that never keeps the process alive. */
  public static <T> Future<T> start(Callable<T> call) {
    FutureTask<T> task = new FutureTask<>(call);
    daemon(task).start();
    return task;
  }

  /** Runs calls in their sequence, on a thread that ends soon after the last. */
  static Executor oneAfterAnother() {
    return new ThreadPoolExecutor(
        0, 1, SILENCE.toMillis(), MILLISECONDS, new LinkedBlockingQueue<>(), Background::daemon);
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "order-producer-call");
    thread.setDaemon(true);
    return thread;
  }

  public static Future<Boolean> run(Runnable call) {
    return start(Executors.callable(call, true));
  }

  /** Waits until the call ends, well or badly, or else cancels it when told to give up. */
  public static boolean finishes(Future<?> future, BooleanSupplier giveUp) {
    while (true) {
      try {
        future.get(INTERVAL.toMillis(), MILLISECONDS);
        return true;
      } catch (ExecutionException e) {
        return true;
      } catch (java.util.concurrent.TimeoutException e) {
        if (giveUp.getAsBoolean()) {
          return !future.cancel(true);
        }
      } catch (InterruptedException e) {
        throw cancelled();
      }
    }
  }

  /** Waits for a call, and tells the user what a long wait is for. */
  public static boolean finishes(
      Future<?> future, BooleanSupplier giveUp, String awaited, Notes notes) {
    Deadline silence = Deadline.after(SILENCE);
    AtomicBoolean told = new AtomicBoolean();
    return finishes(
        future,
        () -> {
          boolean over = giveUp.getAsBoolean();
          if (!over && silence.passed() && !told.getAndSet(true)) {
            notes.waiting("Waiting for " + awaited + "...");
          }
          return over;
        });
  }

  /** What a finished call returned. Throws what it threw. */
  public static <T> T result(Future<T> finished) {
    try {
      return finished.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new CompletionException(e.getCause());
    } catch (InterruptedException e) {
      throw cancelled();
    }
  }

  /** What to throw when a wait is interrupted, which only the cancelling of its own call does. */
  public static CancellationException cancelled() {
    Thread.currentThread().interrupt();
    return new CancellationException();
  }

  public static void sleep(Duration duration) {
    try {
      TimeUnit.NANOSECONDS.sleep(duration.toNanos());
    } catch (InterruptedException e) {
      throw cancelled();
    }
  }

  /** Closes a client. By then the outcome is known, so neither a hang nor an error matters. */
  public static void close(AutoCloseable client) {
    Future<Boolean> closing =
        start(
            () -> {
              client.close();
              return true;
            });
    finishes(closing, Deadline.after(CLOSING)::passed);
  }
}
