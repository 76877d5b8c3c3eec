package dev.orderproducer.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.order.Order;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The keys and the JSON of the load topic's records, in every version. */
public final class RecordFormat {
  private static final int VERSION = 4;
  private static final Pattern SHA256 = Pattern.compile("[0-9a-f]{64}");

  /** Stands between a feed's id and a file's number. No argument of a command can hold it. */
  private static final char FILE_MARK = '\0';

  /** The count of sent orders in a file's checkpoint of version 3, which did not store it. */
  static final long SENT_UNKNOWN = -1;

  private final String loadTopic;

  /** A feed's thousands of checkpoints repeat the same topics and schemas, which are kept once. */
  private final Map<Object, Object> shared = new HashMap<>();

  public RecordFormat(String loadTopic) {
    this.loadTopic = loadTopic;
  }

  static String loadIdIn(String key) {
    return StringUtils.substringBefore(key, FILE_MARK);
  }

  Order write(Checkpoint checkpoint) {
    return record(checkpoint.loadId(), toJson(checkpoint));
  }

  Order write(FileCheckpoint file) {
    FeedEntry entry = file.entry();
    JsonObject json =
        toJson(file.checkpoint())
            .with("path", entry.path())
            .with("firstOrders", entry.firstOrders())
            .with("sent", entry.sent())
            .with("withoutKeys", entry.withoutKeys());
    return record(
        file.checkpoint().loadId() + FILE_MARK + entry.number(),
        entry.adopted() == null ? json : json.with("adopted", entry.adopted()));
  }

  Order write(FeedRecord feed) {
    return record(
        feed.loadId(),
        toJson(feed.asCheckpoint())
            .with("perFile", JsonObject.of(feed.settings().flags()))
            .with("keyToken", feed.keys().token())
            .with("keyRecords", feed.keys().count()));
  }

  private Order record(String key, JsonObject json) {
    return new Order(loadTopic, key.getBytes(UTF_8), Json.toBytes(json), List.of(), 0, null);
  }

  private static JsonObject toJson(Checkpoint checkpoint) {
    Coverage coverage = checkpoint.coverage();
    JsonObject json =
        new JsonObject()
            .with("version", VERSION)
            .with("orders", coverage.orders())
            .with("sha256", coverage.sha256())
            .with("topics", JsonObject.of(checkpoint.topicIds()))
            .with("partitioner", checkpoint.partitioner());
    addDetails(checkpoint, json);
    if (checkpoint.file() != null) {
      json.with("file", checkpoint.file());
    }
    if (coverage.rejected() > 0 && !coverage.hasUnknownGaps()) {
      json.with(
          "gaps",
          coverage.knownGaps().stream()
              .map(gap -> new JsonObject().with("orders", gap.orders()).with("next", gap.next()))
              .toList());
    }
    return json;
  }

  /** Adds the fields that {@code status} shows too. */
  public static void addDetails(Checkpoint checkpoint, JsonObject json) {
    List<LoadedOffsets> offsets = checkpoint.offsets();
    json.with(
            "schemas",
            checkpoint.schemas().uses().stream()
                .map(
                    use ->
                        use.toJson()
                            .with("from", use.from())
                            .with("fingerprint", use.fingerprint()))
                .toList())
        .with("flags", JsonObject.of(checkpoint.schemas().flags()))
        .with("time", checkpoint.time())
        .with("rejected", checkpoint.coverage().rejected())
        .with(
            "partitions",
            offsets == null ? null : offsets.stream().map(LoadedOffsets::toJson).toList());
  }

  /**
   * Throws for anything but a whole record, because to start from zero would send the orders again.
   * Offsets take much room, so they are kept only where the caller asks for them.
   */
  StoredRecord read(String key, byte[] bytes, boolean keepsOffsets) {
    JsonObject json;
    try {
      json = Json.parse(bytes) instanceof JsonObject object ? object : new JsonObject();
    } catch (IOException e) {
      throw unreadable(key);
    }
    long version = json.wholeNumber("version").orElse(0L);
    if (version > VERSION) {
      throw new FailureException(
          subject(key)
              + " has version "
              + version
              + ", from a later release. Please upgrade order-producer.");
    }
    Checkpoint checkpoint = checkpointIn(json, share(loadIdIn(key)), keepsOffsets);
    boolean hasDetails =
        json.get("schemas") instanceof List && json.get("flags") instanceof JsonObject;
    if (version < 1
        || (version > 1 && !hasDetails)
        || !checkpoint.hasBegun()
        || checkpoint.topicIds().containsValue("")) {
      throw unreadable(key);
    }
    if (json.get("perFile") instanceof JsonObject flags) {
      return feedRecord(checkpoint, flags.texts(), json, version);
    }
    if (checkpoint.coverage().orders() < 1
        || !SHA256.matcher(checkpoint.coverage().sha256()).matches()) {
      throw unreadable(key);
    }
    return key.equals(checkpoint.loadId())
        ? checkpoint
        : new FileCheckpoint(checkpoint, feedEntry(key, json, version));
  }

  private Checkpoint checkpointIn(JsonObject json, String loadId, boolean keepsOffsets) {
    long rejected = json.wholeNumber("rejected").orElse(0L);
    List<Gap> gaps =
        json.objects("gaps").stream()
            .map(gap -> new Gap(gap.wholeNumber("orders").orElse(-1L), gap.text("next").orElse("")))
            .toList();
    return new Checkpoint(
        loadId,
        new Coverage(
            json.wholeNumber("orders").orElse(0L),
            json.text("sha256").orElse(""),
            json.get("gaps") == null && rejected > 0 ? null : List.copyOf(gaps),
            rejected),
        share(json.object("topics").texts()),
        share(
            new SchemaHistory(
                json.objects("schemas").stream().map(SchemaUse::of).toList(),
                json.object("flags").texts())),
        json.text("partitioner").map(this::share).orElse(null),
        json.text("time").orElse(null),
        keepsOffsets && json.get("partitions") != null
            ? json.objects("partitions").stream().map(LoadedOffsets::of).toList()
            : null,
        json.text("file").orElse(null));
  }

  private FeedRecord feedRecord(
      Checkpoint fields, SortedMap<String, String> flags, JsonObject json, long version) {
    FeedSettings settings =
        new FeedSettings(fields.topicIds(), fields.partitioner(), flags, fields.schemas());
    if (version < VERSION) {
      return new FeedRecord(fields.loadId(), settings, KeyRecords.NONE, fields.time(), null);
    }
    KeyRecords keys =
        new KeyRecords(
            json.text("keyToken")
                .filter(token -> !token.isEmpty())
                .orElseThrow(() -> unreadable(fields.loadId())),
            (int) count(json, "keyRecords", fields.loadId()));
    return new FeedRecord(fields.loadId(), settings, keys, fields.time(), fields.offsets());
  }

  private FeedEntry feedEntry(String key, JsonObject json, long version) {
    long number = NumberUtils.toInt(StringUtils.substringAfter(key, FILE_MARK), 0);
    if (number < 1
        || json.text("file").isEmpty()
        || !(json.get("firstOrders") instanceof List<?> firsts)
        || firsts.isEmpty()) {
      throw unreadable(key);
    }
    List<String> firstOrders = List.copyOf(firsts.stream().map(String::valueOf).toList());
    return version < VERSION
        ? new FeedEntry(number, null, firstOrders, SENT_UNKNOWN, SENT_UNKNOWN, null)
        : new FeedEntry(
            number,
            json.text("path").orElse(null),
            firstOrders,
            count(json, "sent", key),
            count(json, "withoutKeys", key),
            json.text("adopted").orElse(null));
  }

  private long count(JsonObject json, String field, String key) {
    return json.wholeNumber(field).filter(count -> count >= 0).orElseThrow(() -> unreadable(key));
  }

  @SuppressWarnings("unchecked") // Each value is stored under itself.
  private <T> T share(T value) {
    return (T) shared.computeIfAbsent(value, first -> first);
  }

  private String subject(String key) {
    return "The checkpoint of load " + loadIdIn(key) + " in " + loadTopic;
  }

  private FailureException unreadable(String key) {
    return new FailureException(
        subject(key)
            + " cannot be read, so how many orders are committed is unknown. Find out what else"
            + " writes to that topic.");
  }
}
