package dev.orderproducer.load;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.orderproducer.order.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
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
  private static final JsonFactory JSON =
      new JsonFactoryBuilder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  byte[] toBytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(bytes)) {
      json.writeStartObject();
      json.writeNumberField("version", VERSION);
      json.writeNumberField("orders", orders);
      json.writeStringField("sha256", sha256);
      json.writeObjectFieldStart("topics");
      for (Map.Entry<String, String> topic : topicIds.entrySet()) {
        json.writeStringField(topic.getKey(), topic.getValue());
      }
      json.writeEndObject();
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Throws for anything but a whole checkpoint: to start from zero would send the orders again. */
  static Checkpoint parse(Load load, byte[] bytes) {
    String subject = "The checkpoint of load " + load.id() + " in " + load.topic();
    Failure unreadable =
        new Failure(
            subject
                + " cannot be read, so how many orders are committed is unknown; find out what else"
                + " writes to that topic.");
    long version = 0;
    long orders = 0;
    String sha256 = "";
    SortedMap<String, String> topicIds = new TreeMap<>();
    try (JsonParser json = JSON.createParser(bytes)) {
      json.nextToken();
      for (String field; (field = json.nextFieldName()) != null; json.skipChildren()) {
        switch (field) {
          case "version" -> version = json.nextLongValue(0);
          case "orders" -> orders = json.nextLongValue(0);
          case "sha256" -> sha256 = String.valueOf(json.nextTextValue());
          case "topics" -> readTopics(json, topicIds);
          default -> json.nextToken();
        }
      }
      if (json.nextToken() != null) {
        throw unreadable;
      }
    } catch (IOException e) {
      throw unreadable;
    }
    if (version > VERSION) {
      throw new Failure(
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

  private static void readTopics(JsonParser json, Map<String, String> topicIds) throws IOException {
    if (json.nextToken() == JsonToken.START_OBJECT) {
      for (String name; (name = json.nextFieldName()) != null; json.skipChildren()) {
        topicIds.put(name, requireNonNullElse(json.nextTextValue(), ""));
      }
    }
  }
}
