package dev.orderproducer.load;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.run.FailureException;
import java.io.IOException;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How far a load has come. This is stored data: every later release must read every version.
 *
 * @param orders how many of the input's first orders are committed
 * @param sha256 their {@link LoadDigest}
 * @param topicIds the id of each topic that they went to, by name
 */
public record Checkpoint(long orders, String sha256, SortedMap<String, String> topicIds) {
  private static final int VERSION = 1;

  byte[] toBytes() {
    JsonObject topics = new JsonObject();
    topicIds.forEach(topics::with);
    return Json.toBytes(
        new JsonObject()
            .with("version", VERSION)
            .with("orders", orders)
            .with("sha256", sha256)
            .with("topics", topics));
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
    JsonObject topics = json.object("topics");
    SortedMap<String, String> topicIds = new TreeMap<>();
    topics.names().forEach(name -> topicIds.put(name, topics.text(name).orElse("")));
    if (version > VERSION) {
      throw new FailureException(
          subject + " has version " + version + ", from a later release; upgrade order-producer.");
    }
    if (version != VERSION
        || orders < 1
        || !sha256.matches("[0-9a-f]{64}")
        || topicIds.isEmpty()
        || topicIds.containsValue("")) {
      throw unreadable;
    }
    return new Checkpoint(orders, sha256, topicIds);
  }
}
