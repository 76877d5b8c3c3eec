package dev.orderproducer.store;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Entry;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.ledger.LoadDigest;
import dev.orderproducer.ledger.LoadedOffsets;
import dev.orderproducer.ledger.NextCheckpoint;
import dev.orderproducer.ledger.OrderHash;
import dev.orderproducer.ledger.SchemaHistory;
import dev.orderproducer.ledger.Settings;
import dev.orderproducer.ledger.StoredKeys;
import dev.orderproducer.order.Order;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A ledger's way through one run. Each transaction ends with the records that say what it has sent:
 * a feed's new keys, the load's settings and a checkpoint.
 */
public final class LedgerWriter {
  private static final int HASHES_PER_RECORD = 500;

  /** Keys that are added without their orders are committed in parts, so that they fit any heap. */
  private static final int RECORDS_PER_TRANSACTION = 500;

  public static final long MAX_ADDED_KEY_BYTES =
      (long) RECORDS_PER_TRANSACTION * HASHES_PER_RECORD * OrderHash.BYTES;

  private final Load load;
  private final OrderHash.@Nullable Hasher hasher;
  private final ByteBuffer hashes;
  private final List<Order> keyRecords = new ArrayList<>();

  /** These go into the run's first transaction. */
  private final List<Checkpoint> restated = new ArrayList<>();

  private Ledger ledger;

  /** How a feed hashes its orders, and the topic that keeps the hashes. */
  public record Keys(OrderHash.Hasher hasher, Topic topic) {
    /** Half of the topic's limit leaves room for the record's key, and for compression to fail. */
    int hashesPerRecord() {
      return (int)
          Math.max(
              1, Math.min(HASHES_PER_RECORD, topic.limits().maxBatchBytes() / 2 / OrderHash.BYTES));
    }
  }

  public LedgerWriter(Load load, Ledger start, Optional<Keys> keys) {
    this.load = load;
    this.hasher = keys.map(Keys::hasher).orElse(null);
    this.hashes = ByteBuffer.allocate(keys.map(Keys::hashesPerRecord).orElse(0) * OrderHash.BYTES);
    this.ledger = start.isFeed() ? start.with(start.keys().withToken()) : start;
    start.checkpoints().stream()
        .filter(checkpoint -> checkpoint.state() == Checkpoint.State.RESTATED)
        .forEach(restated::add);
  }

  /** The writer for an input that has new orders. */
  public CheckpointWriter sending(
      NextCheckpoint next, SchemaHistory schemasUsed, Map<String, Topic> topics) {
    return new Input(next, schemasUsed, topics);
  }

  /** One input's way from its last checkpoint to its end. */
  private final class Input implements CheckpointWriter {
    private final NextCheckpoint next;
    private final SchemaHistory schemasUsed;
    private final SchemaHistory allSchemas;
    private final Map<String, Topic> topics;
    private final LoadDigest digest;
    private final Set<String> topicsSoFar;
    private List<Entry> replaced;
    private long mendsLeft;
    private long sent;

    Input(NextCheckpoint next, SchemaHistory schemasUsed, Map<String, Topic> topics) {
      this.next = next;
      this.schemasUsed = schemasUsed;
      this.topics = topics;
      this.digest = next.tally().digestOfPrefix();
      this.allSchemas = next.earlierSchemas().followedBy(schemasUsed, digest.orders());
      this.topicsSoFar = new HashSet<>(next.tally().topicsOfPrefix());
      this.replaced = next.replaces();
      this.mendsLeft = next.tally().mends();
    }

    @Override
    public void addSent(Order order) {
      sent++;
      addKey(order);
      cover(order);
    }

    @Override
    public void addSkipped(Order order) {
      cover(order);
    }

    private void cover(Order order) {
      // The check has already digested the mends, each in its place.
      if (mendsLeft > 0) {
        mendsLeft--;
      } else {
        digest.add(order);
        topicsSoFar.add(order.topic());
      }
    }

    @Override
    public boolean awaitsMend() {
      return mendsLeft > 0;
    }

    @Override
    public List<Order> records(List<LoadedOffsets> ofTransaction, Instant now, boolean inputEnded) {
      SortedMap<String, String> topicIds = noteUseOf(topicsSoFar, topics, schemasUsed);
      Checkpoint checkpoint =
          new Checkpoint(
              load.id(),
              next.entry().afterSending(sent, hasher != null),
              next.tally().coverageOf(digest),
              topicIds,
              allSchemas,
              ledger.settings().rules(),
              asText(now),
              Checkpoint.State.STORED);
      List<Order> records = endTransaction(List.of(checkpoint), ofTransaction, now);
      replaced.forEach(entry -> records.add(RecordFormat.tombstone(load, entry)));
      replaced = List.of();
      return records;
    }
  }

  /** The writer for an input that gets no checkpoint. The feed's own record counts its orders. */
  public CheckpointWriter counting(SchemaHistory schemasUsed, Map<String, Topic> topics) {
    return new CheckpointWriter() {
      private final Set<String> topicsSoFar = new HashSet<>();
      private long uncounted;

      @Override
      public void addSent(Order order) {
        uncounted++;
        topicsSoFar.add(order.topic());
        addKey(order);
      }

      @Override
      public List<Order> records(
          List<LoadedOffsets> ofTransaction, Instant now, boolean inputEnded) {
        noteUseOf(topicsSoFar, topics, schemasUsed);
        ledger = ledger.with(ledger.history().afterSending(uncounted));
        uncounted = 0;
        return endTransaction(List.of(), ofTransaction, now);
      }
    };
  }

  /** Returns the topics' ids. Tombstones use no schema for values, so the earlier one stays. */
  private SortedMap<String, String> noteUseOf(
      Set<String> names, Map<String, Topic> topics, SchemaHistory schemasUsed) {
    SortedMap<String, String> topicIds = new TreeMap<>();
    names.forEach(name -> topicIds.put(name, requireNonNull(topics.get(name)).id()));
    Settings settings = ledger.settings();
    ledger = ledger.with(settings.after(topicIds, settings.schemas().followedBy(schemasUsed, 0)));
    return topicIds;
  }

  /**
   * The writer for orders that were sent earlier. It stores their keys, and then these checkpoints.
   */
  public CheckpointWriter addingKeys(List<Checkpoint> updated) {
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
        return endTransaction(inputEnded ? updated : List.of(), ofTransaction, now);
      }
    };
  }

  private void addKey(Order order) {
    if (hasher != null && order.key() != null) {
      hasher.of(order).writeTo(hashes);
      if (!hashes.hasRemaining()) {
        endKeyRecord();
      }
    }
  }

  private void endKeyRecord() {
    if (hashes.position() > 0) {
      StoredKeys keys = ledger.keys();
      byte[] value = Arrays.copyOf(hashes.array(), hashes.position());
      keyRecords.add(
          new Order(load.keyTopic(), keys.kafkaKey(keys.count()), value, List.of(), 0, null));
      ledger = ledger.with(keys.plusOne());
      hashes.clear();
    }
  }

  private List<Order> endTransaction(
      List<Checkpoint> checkpoints, List<LoadedOffsets> offsets, Instant now) {
    endKeyRecord();
    ledger = ledger.committedAt(asText(now), offsets);
    List<Checkpoint> all = new ArrayList<>(ledger.isFeed() ? restated : List.of());
    all.addAll(checkpoints);
    List<Order> records = new ArrayList<>(keyRecords);
    records.addAll(RecordFormat.records(load, ledger, all));
    keyRecords.clear();
    restated.clear();
    return records;
  }

  private static String asText(Instant time) {
    return time.truncatedTo(ChronoUnit.MILLIS).toString();
  }
}
