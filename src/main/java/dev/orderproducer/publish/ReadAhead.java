package dev.orderproducer.publish;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.PlannedOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The second read of the input, on a thread of its own and a little ahead of the send. */
final class ReadAhead implements AutoCloseable {
  private static final int CHUNK_BYTES = 128 * 1024;
  private static final int AHEAD_BYTES = 8 * CHUNK_BYTES;

  /** The heap that an order takes beside its bytes. */
  private static final int OBJECT_BYTES = 160;

  private static final long STOP_CHECK_MILLIS = 20;
  private static final Duration CLOSING = Duration.ofSeconds(1);

  /** Orders that are handed over together. One without any marks the end. */
  private record Chunk(List<PlannedOrder> orders, int bytes) {}

  private final BlockingQueue<Chunk> chunks = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(AHEAD_BYTES);
  private final StopSignal stop;
  private final Consumer<Consumer<PlannedOrder>> source;
  private @Nullable Future<?> reading;
  private volatile boolean closed;
  private List<PlannedOrder> current = List.of();
  private int next;
  private boolean ended;

  ReadAhead(Consumer<Consumer<PlannedOrder>> source, StopSignal stop) {
    this.source = source;
    this.stop = stop;
  }

  /** Throws what the read threw, but only once the orders before it are used up. */
  boolean hasNext() {
    if (reading == null) {
      reading = Background.run(new Reader()::read);
    }
    while (!ended && next == current.size()) {
      Chunk chunk = awaitChunk();
      room.release(chunk.bytes());
      current = chunk.orders();
      next = 0;
      ended = current.isEmpty();
    }
    if (ended) {
      var unused = Background.result(reading);
    }
    return !ended;
  }

  PlannedOrder peek() {
    return current.get(next);
  }

  PlannedOrder next() {
    return current.get(next++);
  }

  private Chunk awaitChunk() {
    try {
      Chunk chunk;
      do {
        stop.check();
      } while ((chunk = chunks.poll(STOP_CHECK_MILLIS, MILLISECONDS)) == null);
      return chunk;
    } catch (InterruptedException e) {
      throw Background.cancelled();
    }
  }

  /** Waits a moment for the read to end. An interrupt would close the channel of a spooled pipe. */
  @Override
  public void close() {
    closed = true;
    room.release(AHEAD_BYTES);
    if (reading != null) {
      Background.finishes(reading, Deadline.after(CLOSING)::passed);
    }
  }

  private final class Reader {
    private List<PlannedOrder> orders = new ArrayList<>();
    private long bytes;

    void read() {
      try {
        source.accept(this::add);
      } finally {
        if (!orders.isEmpty()) {
          chunks.add(new Chunk(orders, 0));
        }
        chunks.add(new Chunk(List.of(), 0));
      }
    }

    private void add(PlannedOrder order) {
      orders.add(order);
      // A record may be far smaller than the order that is kept beside it.
      long recordBytes = order instanceof EncodedOrder encoded ? encoded.record().size() : 0;
      bytes += Math.max(order.original().size(), recordBytes) + OBJECT_BYTES;
      if (bytes >= CHUNK_BYTES) {
        Chunk chunk = new Chunk(orders, (int) Math.min(bytes, AHEAD_BYTES));
        room.acquireUninterruptibly(chunk.bytes());
        if (closed) {
          throw new CancellationException();
        }
        orders = new ArrayList<>(orders.size());
        bytes = 0;
        chunks.add(chunk);
      }
    }
  }
}
