package dev.orderproducer.run;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Waits for a background call, and tells the user what a long wait is for. */
public final class Waiter {
  /** How long a wait lasts before the user is told. */
  public static final Duration SILENCE = Duration.ofSeconds(2);

  private final Notes notes;

  public Waiter(Notes notes) {
    this.notes = notes;
  }

  /** Like {@link Background#finishes}. */
  public boolean finishes(String awaited, Future<?> future, BooleanSupplier giveUp) {
    Deadline silence = Deadline.after(SILENCE);
    AtomicBoolean told = new AtomicBoolean();
    return Background.finishes(
        future,
        () -> {
          boolean over = giveUp.getAsBoolean();
          if (!over && silence.passed() && !told.getAndSet(true)) {
            notes.waiting("Waiting for " + awaited + "...");
          }
          return over;
        });
  }
}
