package dev.orderproducer.input.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import dev.orderproducer.input.KeyField;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.wording.Quoted;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One order a JSON object, sent as it is spelled. */
public final class JsonFormat implements JsonObjects.ObjectFormat {
  private final ReadOptions options;
  private final List<JsonKey> keys;
  private final List<String> keyNames;
  private final @Nullable JsonKey timestamp;
  private byte[] latest = new byte[0];
  private boolean first = true;

  public JsonFormat(ReadOptions options) {
    this.options = options;
    this.timestamp =
        options.timestampField() == null ? null : new JsonKey(options.timestampField());
    this.keyNames = options.keyNames();
    this.keys = options.keyFields().stream().map(JsonKey::new).toList();
  }

  @Override
  public Order order(JsonObjects json) throws IOException, BadOrderException {
    json.mark();
    JsonKey.Found found = keys.size() == 1 ? keys.get(0).find(json.parser()) : null;
    json.parser().skipChildren();
    byte[] value = json.marked();
    latest = value;
    if (first) {
      first = false;
      checkFlags(new KeyAdvice(value), json.place().line());
    }
    byte[] key = found != null ? require(found, 0, value) : keyOfSeveral(value);
    return new Order(options.topicOrDefault(), key, value);
  }

  @Override
  public Row row(JsonRow object) {
    byte[] value = latest;
    return new JsonRow(object) {
      @Override
      public Notation notation() {
        return Notation.JSON;
      }

      @Override
      public String timestampText() throws BadOrderException {
        return timestampIn(value);
      }
    };
  }

  private String timestampIn(byte[] object) throws BadOrderException {
    try (JsonParser parser = JsonObjects.PARSERS.createParser(object)) {
      parser.nextToken();
      JsonKey.Found found = requireNonNull(timestamp).find(parser);
      if (found.key() == null) {
        throw new BadOrderException(
            "the timestamp '" + options.timestampField() + "' " + found.problem(),
            Advice.of("mend the order")
                .joined(" or ", Advice.flag("--timestamp-field", "check --timestamp-field")));
      }
      return new String(found.key(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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

  private byte[] require(JsonKey.Found found, int field, byte[] object) throws BadOrderException {
    if (found.key() == null) {
      KeyAdvice advice = new KeyAdvice(object);
      throw new BadOrderException(
          "the key '" + options.keyFields().get(field) + "' " + found.problem(),
          advice.ofConnectWrapper().map(Advice::of).orElseGet(() -> toFindTheKey(advice)));
    }
    return found.key();
  }

  private static Advice toFindTheKey(KeyAdvice object) {
    return Advice.of(object.unwrapping().map("if the orders are in "::concat).orElse(""))
        .otherwise("mend the order")
        .joined(
            " or ",
            Advice.flag(
                "--key-field",
                "check --key-field (the fields are " + Quoted.list(object.keyFields()) + ")"));
  }

  private void checkFlags(KeyAdvice first, long line) throws BadInputException {
    if (EnvelopeFormat.isDump(first.names())) {
      throw new BadInputException(
          line,
          "this is a dump of a topic",
          Advice.flag(
              "--format",
              "give --format envelope to restore it, or --format lines to send each line as it is,"
                  + " wrapper and all"));
    }
    if (keys.isEmpty() && first.isMereWrapper()) {
      throw new BadInputException(
          line,
          "this object only wraps others",
          "as the orders are in " + first.unwrapping().orElseThrow());
    }
    if (keys.isEmpty() && !options.noKey()) {
      Advice likelier =
          EnvelopeFormat.couldBe(first.names())
              ? Advice.flag(
                  "--format", "if these are envelopes of keys and values, give --format envelope")
              : Advice.of(
                  first
                      .ofConnectWrapper()
                      .or(() -> first.unwrapping().map("if the orders are in "::concat))
                      .orElse(""));
      throw new BadInputException(
          line,
          "no key was chosen",
          likelier.joined(". Otherwise, ", KeyField.askForOne("fields", first.keyFields())));
    }
  }
}
