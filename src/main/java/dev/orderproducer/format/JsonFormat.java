package dev.orderproducer.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One order a JSON object, sent as it is spelled. */
final class JsonFormat implements JsonObjects.Reading {
  private final ReadOptions options;
  private final @Nullable JsonKey key;
  private boolean first = true;

  JsonFormat(ReadOptions options) {
    this.options = options;
    this.key = options.keyField() == null ? null : new JsonKey(options.keyField());
  }

  @Override
  public Order order(JsonObjects json, Place place) throws IOException, BadOrder {
    json.mark();
    JsonKey.Found found = key == null ? null : key.find(json);
    json.parser().skipChildren();
    byte[] value = json.marked();
    if (first) {
      first = false;
      checkFlags(fieldNames(value), place);
    }
    if (found != null && found.key() == null) {
      throw new BadOrder(
          String.format(
              "the key '%s' %s; mend the order or check --key-field (the fields are %s)",
              options.keyField(), found.problem(), KeyField.list(fieldNames(value))));
    }
    return new Order(options.topicOrDefault(), found == null ? null : found.key(), value);
  }

  private void checkFlags(List<String> names, Place place) throws BadInput {
    if (EnvelopeFormat.isDump(names)) {
      throw new BadInput(
          place.line(),
          "this is a dump of a topic; give --format envelope to restore it, or --format lines to"
              + " send its lines as they are");
    }
    if (key == null && !options.noKey()) {
      throw new BadInput(place.line(), KeyField.askForOne("fields", names));
    }
  }

  private static List<String> fieldNames(byte[] object) throws IOException {
    List<String> names = new ArrayList<>();
    try (JsonParser parser = JsonObjects.PARSERS.createParser(object)) {
      parser.nextToken();
      while (names.size() <= KeyField.LISTED && parser.nextToken() == JsonToken.FIELD_NAME) {
        names.add(parser.currentName());
        parser.nextToken();
        parser.skipChildren();
      }
    }
    return names;
  }
}
