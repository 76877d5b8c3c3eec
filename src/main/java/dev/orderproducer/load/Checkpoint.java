package dev.orderproducer.load;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.run.FailureException;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How far a load has come. This is stored data: every later release must read every version.
 *
 * @param id the load's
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
    String id,
    long orders,
    String sha256,
    SortedMap<String, String> topicIds,
    SchemaHistory schemas,
    @Nullable String partitioner,
    @Nullable String time,
    long rejected,
    @Nullable List<LoadedOffsets> offsets) {
  private static final int VERSION = 3;

  /** What a load has before its first commit. */
  public static final Checkpoint NONE =
      new Checkpoint(
          "", 0, "", Collections.emptySortedMap(), SchemaHistory.PLAIN, null, null, 0, List.of());

  public boolean hasBegun() {
    return !id.isEmpty();
  }

  byte[] toBytes() {
    JsonObject topics = new JsonObject();
    topicIds.forEach(topics::with);
    return Json.toBytes(
        withDetails(
            new JsonObject()
                .with("version", VERSION)
                .with("orders", orders)
                .with("sha256", sha256)
                .with("topics", topics)
                .with("partitioner", partitioner)));
  }

  /** Adds the fields that version 2 brought. */
  public JsonObject withDetails(JsonObject json) {
    JsonObject flags = new JsonObject();
    schemas.flags().forEach(flags::with);
    return json.with(
            "schemas",
            schemas.uses().stream()
                .map(
                    use ->
                        use.toJson()
                            .with("from", use.from())
                            .with("fingerprint", use.fingerprint()))
                .toList())
        .with("flags", flags)
        .with("time", time)
        .with("rejected", rejected)
        .with(
            "partitions",
            offsets == null ? null : offsets.stream().map(LoadedOffsets::toJson).toList());
  }

  /** Throws for anything but a whole checkpoint: to start from zero would send the orders again. */
  static Checkpoint parse(Load load, byte[] bytes) {
    String subject = "The checkpoint of load " + load.id() + " in " + load.topic();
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
    SortedMap<String, String> topicIds = texts(json.object("topics"));
    if (version > VERSION) {
      throw new FailureException(
          subject + " has version " + version + ", from a later release; upgrade order-producer.");
    }
    if (version < 1
        || (version > 1
            && !(json.get("schemas") instanceof List && json.get("flags") instanceof JsonObject))
        || orders < 1
        || !sha256.matches("[0-9a-f]{64}")
        || topicIds.isEmpty()
        || topicIds.containsValue("")) {
      throw unreadable;
    }
    return new Checkpoint(
        load.id(),
        orders,
        sha256,
        topicIds,
        new SchemaHistory(
            json.objects("schemas").stream().map(SchemaUse::of).toList(),
            texts(json.object("flags"))),
        json.text("partitioner").orElse(null),
        json.text("time").orElse(null),
        json.wholeNumber("rejected").orElse(0L),
        json.get("partitions") == null
            ? null
            : json.objects("partitions").stream().map(LoadedOffsets::of).toList());
  }

  private static SortedMap<String, String> texts(JsonObject json) {
    SortedMap<String, String> texts = new TreeMap<>();
    json.names().forEach(name -> texts.put(name, json.text(name).orElse("")));
    return texts;
  }
}
