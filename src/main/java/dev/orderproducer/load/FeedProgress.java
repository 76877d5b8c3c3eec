package dev.orderproducer.load;

import dev.orderproducer.order.Order;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A feed's way through one run. Each transaction ends with its new keys, its record and a
 * checkpoint.
 */
public final class FeedProgress {
  private static final int HASHES_PER_RECORD = 500;

  /** Keys that are added without their orders are committed in parts, so that they fit any heap. */
  private static final int RECORDS_PER_TRANSACTION = 500;

  public static final long MAX_ADDED_KEY_BYTES =
      (long) RECORDS_PER_TRANSACTION * HASHES_PER_RECORD * OrderHash.BYTES;

  private final Load load;
  private final RecordFormat format;
  private final boolean storesKeys;
  private final OrderHash.Hasher hasher;
  private final ByteBuffer hashes = ByteBuffer.allocate(HASHES_PER_RECORD * OrderHash.BYTES);
  private final List<Order> keyRecords = new ArrayList<>();
  private FeedSettings settings;
  private KeyRecords keys;
  private @Nullable List<LoadedOffsets> offsets;

  public FeedProgress(Load load, FeedRecord start, boolean storesKeys, OrderHash.Hasher hasher) {
    this.load = load;
    this.hasher = hasher;
    this.format = new RecordFormat(load.topic());
    this.storesKeys = storesKeys;
    this.settings = start.settings();
    this.keys = start.keys().withToken();
    this.offsets = start.offsets();
  }

  /** The writer for a file that has new orders. */
  public CheckpointWriter sending(LoadProgress file, FeedEntry entry) {
    return new CheckpointWriter() {
      private long sent;

      @Override
      public void addSent(Order order) {
        sent++;
        file.addSent(order);
        addKey(order);
      }

      @Override
      public void addSkipped(Order order) {
        file.addSkipped(order);
      }

      @Override
      public boolean awaitsMend() {
        return file.awaitsMend();
      }

      @Override
      public List<Order> records(
          List<LoadedOffsets> ofTransaction, Instant now, boolean inputEnded) {
        Checkpoint checkpoint = file.checkpoint(now, null);
        settings = settings.after(checkpoint, file.schemasUsed());
        offsets = ofTransaction.isEmpty() ? offsets : LoadedOffsets.merge(offsets, ofTransaction);
        return endTransaction(
            List.of(new FileCheckpoint(checkpoint, entry.afterSending(sent, storesKeys))), now);
      }
    };
  }

  /**
   * The writer for orders that were sent earlier. It stores their keys, and then these checkpoints.
   */
  public CheckpointWriter updating(List<FileCheckpoint> updated) {
    return new CheckpointWriter() {
      @Override
      public void addSkipped(Order order) {
        addKey(order);
      }

      @Override
      public boolean isFull() {
        return keyRecords.size() >= RECORDS_PER_TRANSACTION;
      }

      @Override
      public List<Order> records(
          List<LoadedOffsets> ofTransaction, Instant now, boolean inputEnded) {
        return endTransaction(inputEnded ? updated : List.of(), now);
      }
    };
  }

  private void addKey(Order order) {
    if (storesKeys && order.key() != null) {
      hasher.of(order).writeTo(hashes);
      if (!hashes.hasRemaining()) {
        endKeyRecord();
      }
    }
  }

  private void endKeyRecord() {
    if (hashes.position() > 0) {
      byte[] value = Arrays.copyOf(hashes.array(), hashes.position());
      keyRecords.add(
          new Order(load.keyTopic(), keys.kafkaKey(keys.count()), value, List.of(), 0, null));
      keys = keys.plusOne();
      hashes.clear();
    }
  }

  private List<Order> endTransaction(List<FileCheckpoint> checkpoints, Instant now) {
    endKeyRecord();
    List<Order> records = new ArrayList<>(keyRecords);
    keyRecords.clear();
    String time = now.truncatedTo(ChronoUnit.MILLIS).toString();
    records.add(format.write(new FeedRecord(load.id(), settings, keys, time, offsets)));
    checkpoints.forEach(checkpoint -> records.add(format.write(checkpoint)));
    return records;
  }
}
