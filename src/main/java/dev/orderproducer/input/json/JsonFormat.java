package dev.orderproducer.input.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.orderproducer.input.options.KeyField;
import dev.orderproducer.input.options.ReadOptions;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One order a JSON object, sent as it is spelled. */
public final class JsonFormat implements JsonObjects.Reading {
  private final ReadOptions options;
  private final @Nullable JsonKey key;
  private boolean first = true;

  public JsonFormat(ReadOptions options) {
    this.options = options;
    this.key = options.keyField() == null ? null : new JsonKey(options.keyField());
  }

  @Override
  public Order order(JsonObjects json, Place place) throws IOException, BadOrderException {
    json.mark();
    JsonKey.Found found = key == null ? null : key.find(json);
    json.parser().skipChildren();
    byte[] value = json.marked();
    if (first) {
      first = false;
      checkFlags(fieldNames(value), place);
    }
    if (found != null && found.key() == null) {
      throw new BadOrderException(
          String.format(
              "the key '%s' %s; mend the order or check --key-field (the fields are %s)",
              options.keyField(), found.problem(), KeyField.list(fieldNames(value))));
    }
    return new Order(options.topicOrDefault(), found == null ? null : found.key(), value);
  }

  private void checkFlags(List<String> names, Place place) throws BadInputException {
    if (EnvelopeFormat.isDump(names)) {
      throw new BadInputException(
          place.line(),
          "this is a dump of a topic; give --format envelope to restore it, or --format lines to"
              + " send its lines as they are");
    }
    if (key == null && !options.noKey()) {
      throw new BadInputException(place.line(), KeyField.askForOne("fields", names));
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
