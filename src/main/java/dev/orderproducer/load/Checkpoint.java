package dev.orderproducer.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Order;
import dev.orderproducer.run.FailureException;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * How far a load has come. This is stored data: every later release must read every version.
 *
 * @param key the load's id, and for a file of a per-file load, {@link #FILE_MARK} and a number
 * @param orders how many of the input's first orders are committed
 * @param sha256 their {@link LoadDigest}
 * @param topicIds the id of each topic that they went to, by name
 * @param schemas plain in version 1
 * @param partitioner a name or a class; null before version 3
 * @param time when it was written, in ISO 8601; null in version 1
 * @param rejected how many of the input's rows were set aside
 * @param offsets null where they are unknown or too many
 */
public record Checkpoint(
    String key,
    long orders,
    String sha256,
    SortedMap<String, String> topicIds,
    SchemaHistory schemas,
    @Nullable String partitioner,
    @Nullable String time,
    long rejected,
    @Nullable List<LoadedOffsets> offsets,
    Provenance input) {
  private static final int VERSION = 3;
  private static final Pattern SHA256 = Pattern.compile("[0-9a-f]{64}");

  /** No argument of a command can hold it. */
  static final char FILE_MARK = '\0';

  /** What a load has before its first commit. */
  public static final Checkpoint NONE =
      new Checkpoint(
          "",
          0,
          "",
          Collections.emptySortedMap(),
          SchemaHistory.PLAIN,
          null,
          null,
          0,
          List.of(),
          Provenance.NONE);

  public boolean hasBegun() {
    return !key.isEmpty();
  }

  /** The load's. */
  public String id() {
    return idIn(key);
  }

  static String idIn(String key) {
    return StringUtils.substringBefore(key, FILE_MARK);
  }

  /** Whether rows were set aside among its orders, and it does not say where. */
  public boolean hasUnknownGaps() {
    return input.gaps() == null;
  }

  Order toRecord(String loadTopic) {
    JsonObject json =
        new JsonObject()
            .with("version", VERSION)
            .with("orders", orders)
            .with("sha256", sha256)
            .with("topics", JsonObject.of(topicIds))
            .with("partitioner", partitioner);
    return new Order(
        loadTopic,
        key.getBytes(UTF_8),
        Json.toBytes(input.addTo(withDetails(json), rejected > 0)),
        List.of(),
        0,
        null);
  }

  /** Adds the fields that version 2 brought. */
  public JsonObject withDetails(JsonObject json) {

    return json.with(
            "schemas",
            schemas.uses().stream()
                .map(
                    use ->
                        use.toJson()
                            .with("from", use.from())
                            .with("fingerprint", use.fingerprint()))
                .toList())
        .with("flags", JsonObject.of(schemas.flags()))
        .with("time", time)
        .with("rejected", rejected)
        .with(
            "partitions",
            offsets == null ? null : offsets.stream().map(LoadedOffsets::toJson).toList());
  }

  /** Throws for anything but a whole checkpoint: to start from zero would send the orders again. */
  static Checkpoint parse(String loadTopic, String key, byte[] bytes) {
    String subject = "The checkpoint of load " + idIn(key) + " in " + loadTopic;
    FailureException unreadable =
        new FailureException(
            subject
                + " cannot be read, so how many orders are committed is unknown; find out what else"
                + " writes to that topic.");
    JsonObject json;
    try {
      json = Json.parse(bytes) instanceof JsonObject object ? object : new JsonObject();
    } catch (IOException e) {
      throw unreadable;
    }
    long version = json.wholeNumber("version").orElse(0L);
    long orders = json.wholeNumber("orders").orElse(0L);
    String sha256 = json.text("sha256").orElse("");
    SortedMap<String, String> topicIds = json.object("topics").texts();
    long rejected = json.wholeNumber("rejected").orElse(0L);
    Provenance input = Provenance.of(json, rejected > 0);
    if (version > VERSION) {
      throw new FailureException(
          subject + " has version " + version + ", from a later release; upgrade order-producer.");
    }
    if (version < 1
        || (version > 1
            && !(json.get("schemas") instanceof List && json.get("flags") instanceof JsonObject))
        || (input.perFile() == null && (orders < 1 || !SHA256.matcher(sha256).matches()))
        || topicIds.isEmpty()
        || topicIds.containsValue("")) {
      throw unreadable;
    }
    return new Checkpoint(
        key,
        orders,
        sha256,
        topicIds,
        new SchemaHistory(
            json.objects("schemas").stream().map(SchemaUse::of).toList(),
            json.object("flags").texts()),
        json.text("partitioner").orElse(null),
        json.text("time").orElse(null),
        rejected,
        json.get("partitions") == null
            ? null
            : json.objects("partitions").stream().map(LoadedOffsets::of).toList(),
        input);
  }
}
