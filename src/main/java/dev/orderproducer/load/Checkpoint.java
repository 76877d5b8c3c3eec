package dev.orderproducer.load;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.run.FailureException;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How far a load has come. This is stored data: every later release must read every version.
 *
 * @param orders how many of the input's first orders are committed
 * @param sha256 their {@link LoadDigest}
 * @param topicIds the id of each topic that they went to, by name
 * @param encoding plain in version 1
 */
public record Checkpoint(
    long orders, String sha256, SortedMap<String, String> topicIds, Encoding encoding) {
  private static final int VERSION = 2;

  byte[] toBytes() {
    JsonObject topics = new JsonObject();
    topicIds.forEach(topics::with);
    JsonObject flags = new JsonObject();
    encoding.flags().forEach(flags::with);
    return Json.toBytes(
        new JsonObject()
            .with("version", VERSION)
            .with("orders", orders)
            .with("sha256", sha256)
            .with("topics", topics)
            .with(
                "schemas",
                encoding.schemas().stream()
                    .map(use -> use.toJson().with("from", use.from()))
                    .toList())
            .with("flags", flags));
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
        orders,
        sha256,
        topicIds,
        new Encoding(
            json.objects("schemas").stream().map(SchemaUse::of).toList(),
            texts(json.object("flags"))));
  }

  private static SortedMap<String, String> texts(JsonObject json) {
    SortedMap<String, String> texts = new TreeMap<>();
    json.names().forEach(name -> texts.put(name, json.text(name).orElse("")));
    return texts;
  }
}
