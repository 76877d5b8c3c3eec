package dev.orderproducer.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.ledger.Terms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BiConsumer;
import org.apache.kafka.common.TopicPartition;

/** The topic that keeps the newest checkpoints of each load, as one load's commands read it. */
public final class LoadTopic {
  private final Cluster cluster;
  private final Load load;
  private final BookkeepingTopic topic;
  private final OlderRecords older;

  public LoadTopic(Cluster cluster, Load load, OlderRecords older) {
    this.cluster = cluster;
    this.load = load;
    this.topic = BookkeepingTopic.forCheckpoints(load);
    this.older = older;
  }

  public TopicPartition partition() {
    return topic.partition();
  }

  /** Reads only up to the first open transaction, and so never waits for one. */
  public StoredLoad peek(Terms.Kind kind) {
    NewestRecords records = recordsOfLoad(kind);
    return toStoredLoad(records, !readWithoutWaiting(topic.findCompacted(cluster), records));
  }

  /** The {@code status} command changes nothing, so it also reads a topic that is not compacted. */
  public StoredLoad peekAsOnlooker() {
    NewestRecords records = recordsOfLoad(Terms.Kind.PLAIN);
    return toStoredLoad(records, !readWithoutWaiting(find("Read"), records));
  }

  /** Reads to the end, and waits for any open transaction that is in the way. */
  public StoredLoad readToEnd(Terms.Kind kind) {
    NewestRecords records = recordsOfLoad(kind);
    readToEnd(topic.findCompacted(cluster), records);
    return toStoredLoad(records, false);
  }

  public AllLoads peekAtAllLoads() {
    NewestRecords records = new NewestRecords(load.topic(), older, key -> true, key -> false);
    boolean reachedEnd = readWithoutWaiting(find("Read"), records);
    return new AllLoads(
        records.ledgers().values().stream().flatMap(ListedLoad::linesOf).toList(),
        records.failures(),
        !reachedEnd);
  }

  /**
   * Whether these loads' records are still those that were seen. The answer stays true only after
   * initTransactions, which settles the load's last transaction and shuts out its other writers.
   * Each of a feed's transactions rewrites the feed's own record, so it is enough to look at that.
   */
  public boolean areUnchanged(Set<String> loadIds, StoredLoad seen) {
    Map<String, StoredLoad.Write> now = new HashMap<>();
    readToEnd(
        topic.findCompacted(cluster),
        record -> {
          String key = record.key() == null ? "" : new String(record.key(), UTF_8);
          now.remove(key);
          if (record.value() != null && loadIds.contains(key)) {
            now.put(key, new StoredLoad.Write(record.offset(), record.timestamp()));
          }
        });
    return loadIds.stream().allMatch(id -> Objects.equals(now.get(id), seen.writes().get(id)));
  }

  private NewestRecords recordsOfLoad(Terms.Kind kind) {
    return new NewestRecords(
        load.topic(),
        older,
        key ->
            RecordFormat.loadIdIn(key).equals(load.id())
                || (kind == Terms.Kind.FEED && mayBeSeparateLoad(key)),
        load.id()::equals);
  }

  private boolean mayBeSeparateLoad(String key) {
    return key.equals(RecordFormat.loadIdIn(key)) && older.mayCountFor(load.id(), key);
  }

  private StoredLoad toStoredLoad(NewestRecords records, boolean mayBeStale) {
    if (!records.failures().isEmpty()) {
      throw records.failures().get(0);
    }
    SortedMap<String, Ledger> ledgers = records.ledgers();
    Ledger own = requireNonNullElse(ledgers.remove(load.id()), Ledger.empty(load.id()));
    return new StoredLoad(
        own,
        ledgers.values().stream().filter(other -> !other.isFeed()).toList(),
        records.writes(),
        mayBeStale);
  }

  /**
   * The records that {@code forget} must remove, whether or not they can be read.
   *
   * @param keys those of the load topic
   * @param ledger as much of it as can be read
   */
  public record Traces(Set<String> keys, Ledger ledger) {}

  public Traces peekAtTraces() {
    return traces(this::readWithoutWaiting);
  }

  public Traces readTraces() {
    return traces(this::readToEnd);
  }

  private Traces traces(BiConsumer<Optional<Topic>, NewestRecords> read) {
    NewestRecords records = recordsOfLoad(Terms.Kind.PLAIN);
    read.accept(find("Read and Write"), records);
    return new Traces(
        records.keys(), records.ledgers().getOrDefault(load.id(), Ledger.empty(load.id())));
  }

  /**
   * The ids of the separate loads that a feed has taken over, and that would count for a new one.
   */
  public List<String> separateLoadsOf(Ledger feed) {
    Set<String> adopted = feed.adoptedDigests();
    NewestRecords records =
        new NewestRecords(load.topic(), older, this::mayBeSeparateLoad, key -> false);
    if (!adopted.isEmpty()) {
      readToEnd(find("Read"), records);
    }
    return records.ledgers().values().stream()
        .flatMap(other -> other.checkpoints().stream())
        .filter(other -> adopted.contains(other.coverage().sha256()))
        .map(Checkpoint::loadId)
        .toList();
  }

  private Optional<Topic> find(String neededRights) {
    return cluster.topics().find(load.topic(), neededRights);
  }

  /** Returns false if an open transaction was in the way. */
  private boolean readWithoutWaiting(Optional<Topic> found, TopicReader.Sink sink) {
    return found.map(existing -> topic.readWithoutWaiting(cluster, existing, sink)).orElse(true);
  }

  private void readToEnd(Optional<Topic> found, TopicReader.Sink sink) {
    found.ifPresent(existing -> topic.readToEnd(cluster, existing, sink));
  }
}
