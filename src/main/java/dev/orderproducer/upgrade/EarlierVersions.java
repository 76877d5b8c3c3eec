package dev.orderproducer.upgrade;

import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.ledger.StoredKeys;
import dev.orderproducer.order.ReadingRules;
import dev.orderproducer.store.OlderRecords;
import dev.orderproducer.store.RecordFormat;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** Rewrites the records of releases 0.1.0 to 0.4.0, which have the versions 1 to 4. */
public final class EarlierVersions implements OlderRecords {
  /** Releases up to 0.3.0 made an item of every grouped row. */
  static final ReadingRules UP_TO_VERSION_3 = new ReadingRules(1);

  private static final ReadingRules OF_VERSION_4 = new ReadingRules(2);

  private final Flags ofNextRun;

  /** What an earlier version did not store is taken from the run that reads it. */
  public EarlierVersions(Flags ofNextRun) {
    this.ofNextRun = ofNextRun;
  }

  @Override
  public JsonObject inTodaysFormat(JsonObject record, long version) {
    if (version < 1 || (version > 1 && !(record.get("flags") instanceof JsonObject))) {
      return record;
    }
    Map<String, @Nullable Object> changes = new LinkedHashMap<>();
    changes.put("rules", number((version < 4 ? UP_TO_VERSION_3 : OF_VERSION_4).version()));
    changes.put("topics", withoutZeroIds(record.object("topics")));
    if (version == 1) {
      changes.put("schemas", List.of());
      changes.put("rejected", number(0));
    }
    if (version < 3) {
      changes.put(
          "partitioner", ofNextRun.valueOf(LoadFlag.PARTITIONER_CLASS).orElse("murmur2_random"));
    }
    if (record.get("firstOrders") == null) {
      changes.put("flags", RecordFormat.toJson(EarlierFlags.of(record, version, ofNextRun)));
    } else if (version == 3) {
      changes.put("sent", record.get("orders"));
      changes.put("withoutKeys", record.get("orders"));
    }
    if (record.get("perFile") instanceof JsonObject flags) {
      changes.putAll(ofFeed(record, flags, version));
    }
    return changed(record, changes);
  }

  private static Map<String, @Nullable Object> ofFeed(
      JsonObject record, JsonObject flags, long version) {
    Map<String, @Nullable Object> changes = new LinkedHashMap<>();
    Set<StoredKeys.Spelling> spellings = EnumSet.noneOf(StoredKeys.Spelling.class);
    if (version == 3) {
      changes.put("keyToken", "");
      changes.put("keyRecords", number(0));
      changes.put("partitions", null);
      spellings.addAll(StoredKeys.NONE.spellings());
    } else {
      spellings.add(StoredKeys.Spelling.WITH_JSON_TYPES);
      if (flags.get("--group-into") != null
          || !record.text("keyToken").orElse("").startsWith("exact-")) {
        spellings.add(StoredKeys.Spelling.WITHOUT_EMPTY_ITEMS);
      }
    }
    changes.put("keySpellings", RecordFormat.words(spellings));
    changes.put("closedChoices", List.of());
    changes.put("columns", List.of());
    changes.put("flagsFrom", number(0));
    changes.put("sent", number(0));
    return changes;
  }

  /** Release 0.1.0 stored the zero id where the cluster had none. */
  private static JsonObject withoutZeroIds(JsonObject topics) {
    SortedMap<String, String> ids = topics.texts();
    ids.replaceAll((name, id) -> id.equals(Uuid.ZERO_UUID.toString()) ? Topic.UNKNOWN_ID : id);
    return JsonObject.of(ids);
  }

  private static JsonNumber number(int number) {
    return new JsonNumber(Integer.toString(number));
  }

  private static JsonObject changed(JsonObject record, Map<String, @Nullable Object> changes) {
    JsonObject json = new JsonObject();
    changes.forEach(json::with);
    for (int i = 0; i < record.size(); i++) {
      if (!changes.containsKey(record.name(i))) {
        json.with(record.name(i), record.value(i));
      }
    }
    return json;
  }

  /**
   * A load goes on by the rules of 0.4.0, and {@link Respelling} brings older checkpoints along.
   */
  @Override
  public Ledger completed(Ledger ledger) {
    Ledger current =
        ledger.settings().rules().equals(UP_TO_VERSION_3)
            ? ledger.with(ledger.settings().with(OF_VERSION_4))
            : ledger;
    return current.isFeed() ? EarlierFeeds.completed(current) : current;
  }

  @Override
  public boolean mayCountFor(String feedId, String otherLoadId) {
    return SeparateLoads.mayCountFor(feedId, otherLoadId);
  }
}
