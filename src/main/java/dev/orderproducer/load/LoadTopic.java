package dev.orderproducer.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The topic that keeps the newest checkpoint of each load, as one load's runs read it. */
public final class LoadTopic implements Checkpoints {
  private final Cluster cluster;
  private final Load load;
  private final BookkeepingTopic topic;
  private final boolean isFeed;

  public LoadTopic(Cluster cluster, Load load, boolean isFeed) {
    this.cluster = cluster;
    this.load = load;
    this.topic = BookkeepingTopic.forCheckpoints(load);
    this.isFeed = isFeed;
  }

  /** The id of the load that an earlier release's docs gave to this file of a feed. */
  public static String separateLoadOf(Load feed, String fileName) {
    return OlderFeeds.loadOfOneFile(feed.id(), fileName);
  }

  @Override
  public StoredLoad peek() {
    return peek(topic.findCompacted(cluster));
  }

  /** The {@code status} command changes nothing, so it also reads a topic that is not compacted. */
  public StoredLoad peekAsOnlooker() {
    return peek(cluster.topics().find(load.topic(), "Read"));
  }

  private StoredLoad peek(Optional<Topic> found) {
    NewestRecords records = recordsOfLoad();
    boolean reachedEnd =
        found.map(existing -> topic.readWithoutWaiting(cluster, existing, records)).orElse(true);
    return toStoredLoad(records, !reachedEnd);
  }

  @Override
  public StoredLoad readToEnd() {
    NewestRecords records = recordsOfLoad();
    topic.findCompacted(cluster).ifPresent(existing -> topic.readToEnd(cluster, existing, records));
    return toStoredLoad(records, false);
  }

  /**
   * Each of a feed's transactions rewrites its record, so its files' checkpoints need no second
   * read.
   */
  @Override
  public boolean areUnchanged(Map<String, Optional<StoredLoad.Write>> seen) {
    Map<String, Optional<StoredLoad.Write>> now = new HashMap<>();
    seen.keySet().forEach(id -> now.put(id, Optional.empty()));
    TopicReader.Sink sink =
        record ->
            now.replace(
                record.key() == null ? "" : new String(record.key(), UTF_8),
                Optional.ofNullable(record.value())
                    .map(value -> new StoredLoad.Write(record.offset(), record.timestamp())));
    topic.findCompacted(cluster).ifPresent(existing -> topic.readToEnd(cluster, existing, sink));
    return now.equals(seen);
  }

  private NewestRecords recordsOfLoad() {
    return new NewestRecords(
        load.topic(),
        key ->
            RecordFormat.loadIdIn(key).equals(load.id())
                || (isFeed && OlderFeeds.mayBeLoadOfOneFile(key, load.id())),
        load.id()::equals);
  }

  private StoredLoad toStoredLoad(NewestRecords records, boolean mayBeStale) {
    if (!records.failures().isEmpty()) {
      throw records.failures().get(0);
    }
    List<FileCheckpoint> own = OlderFeeds.withCounts(records.ofType(FileCheckpoint.class).toList());
    Set<String> adopted =
        own.stream().flatMap(file -> Stream.ofNullable(file.entry().adopted())).collect(toSet());
    Stream<FileCheckpoint> ofSeparateLoads =
        records
            .ofType(Checkpoint.class)
            .filter(
                other ->
                    !other.loadId().equals(load.id())
                        && !adopted.contains(other.coverage().sha256()))
            .map(other -> OlderFeeds.asFile(other, load.id()));
    return new StoredLoad(
        records
            .ofType(Checkpoint.class)
            .filter(found -> found.loadId().equals(load.id()))
            .findAny()
            .orElse(Checkpoint.NONE),
        records
            .ofType(FeedRecord.class)
            .filter(found -> found.loadId().equals(load.id()))
            .findAny()
            .map(feed -> OlderFeeds.withEncoding(feed, own)),
        Stream.concat(ofSeparateLoads, own.stream()).toList(),
        records.writes(),
        mayBeStale);
  }

  /**
   * The records that {@code forget} must remove, whether or not they can be read.
   *
   * @param keys those of the load topic
   * @param adopted the digests of the separate loads that the feed has taken over
   */
  public record Traces(Set<String> keys, KeyRecords keyRecords, Set<String> adopted) {}

  /** The ids of the separate loads that would still count for a new feed of this id. */
  public List<String> separateLoadsIn(Traces traces) {
    NewestRecords records =
        new NewestRecords(
            load.topic(), key -> OlderFeeds.mayBeLoadOfOneFile(key, load.id()), key -> false);
    if (!traces.adopted().isEmpty()) {
      cluster
          .topics()
          .find(load.topic(), "Read")
          .ifPresent(existing -> topic.readToEnd(cluster, existing, records));
    }
    return records
        .ofType(Checkpoint.class)
        .filter(other -> traces.adopted().contains(other.coverage().sha256()))
        .map(Checkpoint::loadId)
        .sorted()
        .toList();
  }

  public Traces peekAtTraces() {
    return traces((existing, records) -> topic.readWithoutWaiting(cluster, existing, records));
  }

  public Traces readTraces() {
    return traces((existing, records) -> topic.readToEnd(cluster, existing, records));
  }

  private Traces traces(BiConsumer<Topic, NewestRecords> read) {
    NewestRecords records = recordsOfLoad();
    cluster
        .topics()
        .find(load.topic(), "Read and Write")
        .ifPresent(existing -> read.accept(existing, records));
    return new Traces(
        records.keys(),
        records.ofType(FeedRecord.class).findAny().map(FeedRecord::keys).orElse(KeyRecords.NONE),
        records
            .ofType(FileCheckpoint.class)
            .flatMap(file -> Stream.ofNullable(file.entry().adopted()))
            .collect(toSet()));
  }
}
