package dev.orderproducer.input.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.orderproducer.input.options.KeyField;
import dev.orderproducer.input.options.ReadOptions;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.Row;
import dev.orderproducer.run.Quoted;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One order a JSON object, sent as it is spelled. */
public final class JsonFormat implements JsonObjects.Reading {
  private final ReadOptions options;
  private final List<JsonKey> keys;
  private final List<String> keyNames;
  private boolean first = true;

  public JsonFormat(ReadOptions options) {
    this.options = options;
    this.keyNames = options.keyNames();
    this.keys = options.keyFields().stream().map(JsonKey::new).toList();
  }

  @Override
  public void read(JsonObjects json, Place place, OrderSink sink)
      throws IOException, BadOrderException {
    json.mark();
    JsonKey.Found found = keys.size() == 1 ? keys.get(0).find(json.parser()) : null;
    json.parser().skipChildren();
    byte[] value = json.marked();
    if (first) {
      first = false;
      checkFlags(fieldNames(value), place);
    }
    byte[] key = found != null ? require(found, 0, value) : keyOfSeveral(value);
    sink.order(
        new Order(options.topicOrDefault(), key, value),
        new JsonRow(place, Row.Notation.JSON, false, false));
  }

  private byte @Nullable [] keyOfSeveral(byte[] object) throws IOException, BadOrderException {
    if (keys.isEmpty()) {
      return null;
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      try (JsonParser parser = JsonObjects.PARSERS.createParser(object)) {
        parser.nextToken();
        JsonKey.Found found = keys.get(i).find(parser);
        byte[] spelled = require(found, i, object);
        values.add(found.isString() ? new String(spelled, UTF_8) : Json.parse(spelled));
      }
    }
    return Json.toBytes(new JsonObject(keyNames, values));
  }

  private byte[] require(JsonKey.Found found, int field, byte[] object)
      throws IOException, BadOrderException {
    if (found.key() == null) {
      throw new BadOrderException(
          String.format(
              "the key '%s' %s; mend the order or check --key-field (the fields are %s)",
              options.keyFields().get(field), found.problem(), Quoted.list(fieldNames(object))));
    }
    return found.key();
  }

  private void checkFlags(List<String> names, Place place) throws BadInputException {
    if (EnvelopeFormat.isDump(names)) {
      throw new BadInputException(
          place.line(),
          "this is a dump of a topic; give --format envelope to restore it, or --format lines to"
              + " send its lines as they are");
    }
    if (keys.isEmpty() && !options.noKey()) {
      throw new BadInputException(place.line(), KeyField.askForOne("fields", names));
    }
  }

  private static List<String> fieldNames(byte[] object) throws IOException {
    List<String> names = new ArrayList<>();
    try (JsonParser parser = JsonObjects.PARSERS.createParser(object)) {
      parser.nextToken();
      while (names.size() <= Quoted.LISTED && parser.nextToken() == JsonToken.FIELD_NAME) {
        names.add(parser.currentName());
        parser.nextToken();
        parser.skipChildren();
      }
    }
    return names;
  }
}
