package dev.orderproducer.run;

import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Shows long work to whoever is watching. */
public interface Progress {
  /**
   * How far some work has come.
   *
   * @param done which any thread may ask
   * @param unit the name of {@code unitSize} of what is counted
   */
  record Meter(String activity, long total, LongSupplier done, String unit, long unitSize) {
    public static Meter ofBytes(String activity, long total, LongSupplier done) {
      return new Meter(activity, total, done, "MB", 1_000_000);
    }
  }

  <T> T during(Meter meter, Supplier<T> work);

  default void run(Meter meter, Runnable work) {
    var unused =
        during(
            meter,
            () -> {
              work.run();
              return true;
            });
  }
}
