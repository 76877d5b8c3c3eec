package dev.orderproducer.store;

import static java.util.stream.Collectors.toSet;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Coverage;
import dev.orderproducer.ledger.Entry;
import dev.orderproducer.ledger.FeedHistory;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.Gap;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.ledger.LoadedOffsets;
import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.SchemaHistory;
import dev.orderproducer.ledger.SchemaUse;
import dev.orderproducer.ledger.Settings;
import dev.orderproducer.ledger.StoredKeys;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.order.ReadingRules;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Validate;

/**
 * Reads what {@link RecordFormat} writes. It throws for anything but a whole record, because to
 * start from zero would send the orders again.
 */
final class RecordReader {
  private static final Pattern SHA256 = Pattern.compile("[0-9a-f]{64}");

  private final String loadTopic;
  private final OlderRecords older;

  /** A feed's thousands of checkpoints repeat the same topics and schemas, which are kept once. */
  private final Map<Object, Object> shared = new HashMap<>();

  RecordReader(String loadTopic, OlderRecords older) {
    this.loadTopic = loadTopic;
    this.older = older;
  }

  /** Offsets take much room, so they are kept only where the caller asks for them. */
  StoredRecord read(String key, byte[] bytes, boolean keepsOffsets) {
    String loadId = share(RecordFormat.loadIdIn(key));
    String subject = "The checkpoint of load " + loadId + " in " + loadTopic;
    try {
      JsonObject json = Json.parse(bytes) instanceof JsonObject object ? object : new JsonObject();
      long version = count(json, "version");
      if (version > RecordFormat.VERSION) {
        throw new FailureException(
            subject
                + " has version "
                + version
                + ", from a later release. Please upgrade order-producer.");
      }
      JsonObject record =
          version == RecordFormat.VERSION ? json : older.inTodaysFormat(json, version);
      return key.equals(loadId)
          ? new StoredRecord.OfLoad(ledger(loadId, record, keepsOffsets))
          : new StoredRecord.OfFile(checkpoint(loadId, entry(key, record), record));
    } catch (IOException | IllegalArgumentException | NoSuchElementException e) {
      throw new FailureException(
          subject
              + " cannot be read, so how many orders are committed is unknown. Find out what else"
              + " writes to that topic.");
    }
  }

  private Ledger ledger(String loadId, JsonObject json, boolean keepsOffsets) {
    boolean isFeed = json.get("keyToken") != null;
    Settings settings =
        new Settings(
            topicIds(json),
            share(json.text("partitioner").orElseThrow()),
            share(flags(json)),
            schemas(json),
            rules(json));
    return new Ledger(
        loadId,
        isFeed ? Terms.Kind.FEED : Terms.Kind.ONE_INPUT,
        settings,
        isFeed
            ? List.of()
            : List.of(
                checkpoint(
                    loadId,
                    Entry.ofOneInput(json.text("file").orElse(null), count(json, "orders")),
                    json)),
        isFeed ? keys(json) : StoredKeys.NONE,
        isFeed ? history(json) : FeedHistory.NONE,
        json.text("time").orElse(null),
        keepsOffsets && json.get("partitions") != null
            ? json.objects("partitions").stream().map(LoadedOffsets::of).toList()
            : null);
  }

  private static Flags flags(JsonObject json) {
    Validate.isTrue(json.get("flags") instanceof JsonObject);
    JsonObject stored = json.object("flags");
    SortedMap<LoadFlag, List<String>> flags = new TreeMap<>();
    stored
        .names()
        .forEach(name -> flags.put(LoadFlag.named(name).orElseThrow(), texts(stored, name)));
    return new Flags(flags);
  }

  private static FeedHistory history(JsonObject json) {
    return new FeedHistory(
        constants(json, "closedChoices", OncePer.class),
        texts(json, "columns"),
        count(json, "flagsFrom"),
        Boolean.TRUE.equals(json.get("onlyTombstones")),
        count(json, "sent"));
  }

  private static StoredKeys keys(JsonObject json) {
    StoredKeys keys =
        new StoredKeys(
            json.text("keyToken").orElseThrow(),
            (int) count(json, "keyRecords"),
            json.wholeNumber("keysInSequenceFrom").map(Long::intValue).orElse(null),
            constants(json, "keySpellings", StoredKeys.Spelling.class),
            json.text("keyTypes").orElse(null));
    Validate.isTrue(keys.count() == 0 || !keys.token().isEmpty());
    return keys;
  }

  private Checkpoint checkpoint(String loadId, Entry entry, JsonObject json) {
    long rejected = count(json, "rejected");
    List<Gap> gaps =
        json.objects("gaps").stream()
            .map(gap -> new Gap(count(gap, "orders"), gap.text("next").orElseThrow()))
            .toList();
    Coverage coverage =
        new Coverage(
            count(json, "orders"),
            json.text("sha256").filter(SHA256.asMatchPredicate()).orElseThrow(),
            json.get("gaps") == null && rejected > 0 ? null : List.copyOf(gaps),
            rejected);
    Validate.isTrue(coverage.orders() > 0);
    return new Checkpoint(
        loadId,
        entry,
        coverage,
        topicIds(json),
        schemas(json),
        rules(json),
        json.text("time").orElse(null),
        Checkpoint.State.STORED);
  }

  private static Entry entry(String key, JsonObject json) {
    Entry entry =
        new Entry(
            Integer.parseInt(StringUtils.substringAfter(key, RecordFormat.FILE_MARK)),
            json.text("file").orElseThrow(),
            json.text("path").orElse(null),
            texts(json, "firstOrders"),
            count(json, "sent"),
            count(json, "withoutKeys"),
            json.text("adopted").orElse(null));
    Validate.isTrue(entry.number() > 0 && !entry.firstOrders().isEmpty());
    return entry;
  }

  private SortedMap<String, String> topicIds(JsonObject json) {
    SortedMap<String, String> ids = json.object("topics").texts();
    Validate.isTrue(!ids.isEmpty() && !ids.containsValue(""));
    return share(ids);
  }

  private SchemaHistory schemas(JsonObject json) {
    Validate.isTrue(json.get("schemas") instanceof List);
    return share(new SchemaHistory(json.objects("schemas").stream().map(SchemaUse::of).toList()));
  }

  private ReadingRules rules(JsonObject json) {
    long version = count(json, "rules");
    Validate.inclusiveBetween(1, ReadingRules.NEWEST.version(), version);
    return share(new ReadingRules((int) version));
  }

  private static long count(JsonObject json, String field) {
    return json.wholeNumber(field).filter(count -> count >= 0).orElseThrow();
  }

  private static List<String> texts(JsonObject json, String field) {
    if (!(json.get(field) instanceof List<?> items)) {
      throw new NoSuchElementException(field);
    }
    return List.copyOf(items.stream().map(String::valueOf).toList());
  }

  private static <T extends Enum<T>> Set<T> constants(
      JsonObject json, String field, Class<T> type) {
    return texts(json, field).stream()
        .map(word -> Enum.valueOf(type, word.toUpperCase(Locale.ROOT)))
        .collect(toSet());
  }

  @SuppressWarnings("unchecked") // Each value is stored under itself.
  private <T> T share(T value) {
    return (T) shared.computeIfAbsent(value, first -> first);
  }
}
