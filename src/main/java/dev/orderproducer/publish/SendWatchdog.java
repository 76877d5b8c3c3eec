package dev.orderproducer.publish;

import dev.orderproducer.lifecycle.Background;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Interrupts a send that blocks when the run should give up. The client knows no signals. */
final class SendWatchdog implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofMillis(50);

  private final Thread sender = Thread.currentThread();
  private final Future<?> watching;

  /** Counts the starts and the ends of sends, so it is odd during one. */
  private final AtomicLong steps = new AtomicLong();

  private boolean closed;

  /** Each send that blocks gets a new test for giving up, and with it the whole wait. */
  SendWatchdog(Supplier<BooleanSupplier> giveUp) {
    watching = Background.start(() -> watch(giveUp));
  }

  private boolean watch(Supplier<BooleanSupplier> giveUp) throws InterruptedException {
    long watched = 0;
    BooleanSupplier over = () -> false;
    while (true) {
      Thread.sleep(INTERVAL.toMillis());
      long step = steps.get();
      if (step != watched) {
        watched = step;
        over = giveUp.get();
      } else if (step % 2 == 1 && over.getAsBoolean()) {
        return interrupt();
      }
    }
  }

  private synchronized boolean interrupt() {
    if (!closed) {
      sender.interrupt();
    }
    return !closed;
  }

  /** Call it before and after each send. */
  void step() {
    steps.setOpaque(steps.getPlain() + 1);
  }

  /** Leaves the sending thread without an interrupt, so that it can still abort. */
  @Override
  public synchronized void close() {
    closed = true;
    watching.cancel(true);
    var unused = Thread.interrupted();
  }
}
