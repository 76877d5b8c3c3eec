package dev.orderproducer.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Coverage;
import dev.orderproducer.ledger.Entry;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.Gap;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.ledger.LoadedOffsets;
import dev.orderproducer.ledger.SchemaHistory;
import dev.orderproducer.ledger.Settings;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.ReadingRules;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The keys and the JSON of the load topic's records, as docs/stored-data.md describes them. */
public final class RecordFormat {
  static final int VERSION = 5;

  /** Stands between a feed's id and a file's number. No argument of a command can hold it. */
  static final char FILE_MARK = '\0';

  private static final long USUAL_FIELDS_BYTES = 2000;
  private static final long GAP_BYTES = 70;
  private static final long PARTITION_BYTES = 90;

  private RecordFormat() {}

  /** The room for a load's largest record, unless its flags or its columns are unusually long. */
  static long roomFor(long rejects, Collection<Topic> topics) {
    long partitions = topics.stream().mapToLong(Topic::partitionCount).sum();
    long longestName = topics.stream().mapToLong(topic -> topic.name().length()).max().orElse(0);
    return USUAL_FIELDS_BYTES
        + Math.min(rejects, Gap.MAX) * GAP_BYTES
        + Math.min(partitions, LoadedOffsets.MAX_PARTITIONS) * (PARTITION_BYTES + longestName);
  }

  static String loadIdIn(String key) {
    return StringUtils.substringBefore(key, FILE_MARK);
  }

  /** The records that store a ledger's settings and some of its checkpoints. */
  static List<Order> records(Load load, Ledger ledger, List<Checkpoint> checkpoints) {
    if (!ledger.isFeed()) {
      return List.of(record(load, load.id(), withSettings(toJson(checkpoints.get(0)), ledger)));
    }
    List<Order> records = new ArrayList<>();
    records.add(record(load, load.id(), feedToJson(ledger)));
    for (Checkpoint file : checkpoints) {
      records.add(record(load, keyOf(load, file.entry()), withEntry(toJson(file), file.entry())));
    }
    return records;
  }

  static Order tombstone(Load load, Entry entry) {
    return record(load, keyOf(load, entry), null);
  }

  private static String keyOf(Load feed, Entry entry) {
    return feed.id() + FILE_MARK + entry.number();
  }

  private static Order record(Load load, String key, @Nullable JsonObject json) {
    byte[] value = json == null ? null : Json.toBytes(json);
    return new Order(load.topic(), key.getBytes(UTF_8), value, List.of(), 0, null);
  }

  private static JsonObject common(
      SortedMap<String, String> topicIds,
      SchemaHistory schemas,
      ReadingRules rules,
      @Nullable String time) {
    return new JsonObject()
        .with("version", VERSION)
        .with("topics", JsonObject.of(topicIds))
        .with("schemas", toJson(schemas))
        .with("rules", rules.version())
        .with("time", time);
  }

  private static JsonObject toJson(Checkpoint checkpoint) {
    Coverage coverage = checkpoint.coverage();
    JsonObject json =
        common(checkpoint.topicIds(), checkpoint.schemas(), checkpoint.rules(), checkpoint.time())
            .with("file", checkpoint.entry().name())
            .with("orders", coverage.orders())
            .with("sha256", coverage.sha256())
            .with("rejected", coverage.rejected());
    if (coverage.rejected() > 0 && !coverage.hasUnknownGaps()) {
      json.with(
          "gaps",
          coverage.knownGaps().stream()
              .map(gap -> new JsonObject().with("orders", gap.orders()).with("next", gap.next()))
              .toList());
    }
    return json;
  }

  private static JsonObject withEntry(JsonObject json, Entry entry) {
    json.with("path", entry.path())
        .with("firstOrders", entry.firstOrders())
        .with("sent", entry.sent())
        .with("withoutKeys", entry.withoutKeys());
    return entry.adopted() == null ? json : json.with("adopted", entry.adopted());
  }

  private static JsonObject withSettings(JsonObject json, Ledger ledger) {
    return json.with("partitioner", ledger.settings().partitioner())
        .with("flags", toJson(ledger.settings().flags()))
        .with("partitions", offsetsToJson(ledger));
  }

  private static JsonObject feedToJson(Ledger feed) {
    Settings settings = feed.settings();
    JsonObject json =
        common(settings.topicIds(), settings.schemas(), settings.rules(), feed.time());
    return withSettings(json, feed)
        .with("closedChoices", words(feed.history().closedChoices()))
        .with("columns", feed.history().columns())
        .with("flagsFrom", feed.history().flagsFrom())
        .with("onlyTombstones", feed.history().onlyTombstones())
        .with("sent", feed.history().sent())
        .with("keyToken", feed.keys().token())
        .with("keyRecords", feed.keys().count())
        .with("keysInSequenceFrom", feed.keys().inSequenceFrom())
        .with("keySpellings", words(feed.keys().spellings()))
        .with("keyTypes", feed.keys().types());
  }

  public static List<String> words(Collection<? extends Enum<?>> constants) {
    return constants.stream().map(word -> word.name().toLowerCase(Locale.ROOT)).sorted().toList();
  }

  public static JsonObject toJson(Flags flags) {
    JsonObject json = new JsonObject();
    flags.given().forEach((flag, values) -> json.with(flag.flag, values));
    return json;
  }

  public static List<JsonObject> toJson(SchemaHistory schemas) {
    return schemas.uses().stream()
        .map(use -> use.toJson().with("from", use.from()).with("fingerprint", use.fingerprint()))
        .toList();
  }

  public static @Nullable List<JsonObject> offsetsToJson(Ledger ledger) {
    List<LoadedOffsets> offsets = ledger.offsets();
    return offsets == null ? null : offsets.stream().map(LoadedOffsets::toJson).toList();
  }
}
