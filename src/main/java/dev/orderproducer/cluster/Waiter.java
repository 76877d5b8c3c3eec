package dev.orderproducer.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;

/**
 * Every wait of a run. Kafka's blocking calls overrun their own timeouts against a frozen broker,
 * and do not heed a {@link Stop}, so they run in the background while the run waits here.
 */
public final class Waiter {
  /** How long a wait lasts before the user is told what it is for. */
  public static final Duration SILENCE = Duration.ofSeconds(2);

  private static final Duration GLANCE = Duration.ofMillis(20);

  private final Duration timeout;
  private final Stop stop;
  private final Consumer<String> notes;

  public Waiter(Duration timeout, Stop stop, Consumer<String> notes) {
    this.timeout = timeout;
    this.stop = stop;
    this.notes = notes;
  }

  /** The user's {@code --timeout}. */
  public Duration timeout() {
    return timeout;
  }

  public Stop stop() {
    return stop;
  }

  /** Tells the user something on the side. */
  public void note(String note) {
    notes.accept(note);
  }

  /** Starts a blocking call on a thread that never keeps the process alive. */
  public static <T> Future<T> start(Callable<T> call) {
    FutureTask<T> task = new FutureTask<>(call);
    Thread thread = new Thread(task, "order-producer-call");
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  public static Future<Boolean> run(Runnable call) {
    return start(Executors.callable(call, true));
  }

  /** Waits up to the timeout, or until a stop. */
  public <T> T await(String awaited, Future<T> future) {
    Deadline deadline = Deadline.after(timeout);
    if (!finishes(awaited, future, () -> stop.requested() || deadline.passed())) {
      stop.check();
      throw new Stuck(awaited, timeout);
    }
    return result(future);
  }

  /** Like {@link #finishes(Future, BooleanSupplier)}, and says what a long wait is for. */
  public boolean finishes(String awaited, Future<?> future, BooleanSupplier giveUp) {
    Deadline silence = Deadline.after(SILENCE);
    boolean[] told = {false};
    return finishes(
        future,
        () -> {
          if (giveUp.getAsBoolean()) {
            return true;
          }
          if (!told[0] && silence.passed()) {
            told[0] = true;
            note("Waiting for " + awaited + "...");
          }
          return false;
        });
  }

  /** Waits until the call ends, well or badly, or else cancels it when told to give up. */
  public static boolean finishes(Future<?> future, BooleanSupplier giveUp) {
    while (true) {
      try {
        future.get(GLANCE.toMillis(), MILLISECONDS);
        return true;
      } catch (ExecutionException e) {
        return true;
      } catch (java.util.concurrent.TimeoutException e) {
        if (giveUp.getAsBoolean()) {
          return !future.cancel(true);
        }
      } catch (InterruptedException e) {
        throw new InterruptException(e);
      }
    }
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
          : new KafkaException(e.getCause());
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  /** Sleeps, unless stopped. */
  public void pause(Duration duration) {
    Deadline deadline = Deadline.after(duration);
    if (!deadline.passed()) {
      finishes(new CompletableFuture<>(), () -> stop.requested() || deadline.passed());
    }
    stop.check();
  }

  /** Closes a client. By then the outcome is known, so neither a hang nor an error matters. */
  public static void close(Runnable close) {
    finishes(run(close), Deadline.after(Duration.ofMillis(300))::passed);
  }
}
