package dev.orderproducer.lifecycle;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands items to a consumer on a second thread, in their sequence, while the caller makes the next
 * ones. It holds about 2 MB of them. A few items never start that thread.
 *
 * <p>What the consumer throws comes out of a later call, and the items after it are dropped.
 */
public final class Relay<T> {
  private static final int CHUNK_BYTES = 512 * 1024;
  private static final int CHUNKS_AHEAD = 4;

  /** The heap that an item takes beside its bytes. */
  private static final int OBJECT_BYTES = 160;

  private final Consumer<T> consumer;
  private final Deque<CompletableFuture<?>> underWay = new ArrayDeque<>();
  private @Nullable Executor thread;
  private List<T> chunk = new ArrayList<>();
  private long bytes;

  public Relay(Consumer<T> consumer) {
    this.consumer = consumer;
  }

  /** A large item is consumed before this returns, so that no two of them share the heap. */
  public void add(T item, long itemBytes) {
    chunk.add(item);
    bytes += itemBytes + OBJECT_BYTES;
    if (itemBytes >= CHUNK_BYTES) {
      catchUp();
    } else if (bytes >= CHUNK_BYTES) {
      handOver(takeChunk());
    }
  }

  private List<T> takeChunk() {
    List<T> taken = chunk;
    chunk = new ArrayList<>(taken.size());
    bytes = 0;
    return taken;
  }

  private void handOver(List<T> items) {
    awaitAllBut(CHUNKS_AHEAD - 1);
    thread = thread != null ? thread : Background.oneAfterAnother();
    CompletableFuture<?> previous =
        underWay.isEmpty() ? CompletableFuture.completedFuture(true) : underWay.getLast();
    underWay.add(previous.thenRunAsync(() -> items.forEach(consumer), thread));
  }

  /** Returns once every item is consumed. Until the next is added, only the caller runs. */
  public void catchUp() {
    List<T> rest = takeChunk();
    awaitAllBut(0);
    rest.forEach(consumer);
  }

  /** A chunk that has failed stays, so that no later one runs. */
  private void awaitAllBut(int chunks) {
    while (underWay.size() > chunks) {
      var unused = Background.result(underWay.element());
      underWay.remove();
    }
  }
}
