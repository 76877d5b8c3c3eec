package dev.orderproducer.check.look;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.settings.SuggestedCommands;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a key that is a JSON object is spelled, apart from its values: names, types and spaces. */
final class KeyShape {
  private final String pattern;
  private final byte[] example;

  private KeyShape(String pattern, byte[] example) {
    this.pattern = pattern;
    this.example = example;
  }

  /** Empty unless all of these keys are JSON objects of one shape. */
  static Optional<KeyShape> sharedBy(List<byte[]> keys) {
    return patternOf(keys.get(0))
        .map(pattern -> new KeyShape(pattern, keys.get(0)))
        .filter(shape -> keys.stream().allMatch(shape::fits));
  }

  boolean fits(byte[] key) {
    return patternOf(key).filter(pattern::equals).isPresent();
  }

  /** The key with a blank in place of each value. Empty if it is no JSON object. */
  private static Optional<String> patternOf(byte[] key) {
    String text = new String(key, UTF_8);
    StringBuilder pattern = new StringBuilder();
    int copied = 0;
    try (JsonParser parser = Json.parser(text)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return Optional.empty();
      }
      while (!parser.getParsingContext().inRoot()) {
        JsonToken token = parser.nextToken();
        if (token.isScalarValue()) {
          parser.finishToken();
          pattern.append(text, copied, (int) parser.currentTokenLocation().getCharOffset());
          pattern.append(
              token.isNumeric() ? "number" : token.isBoolean() ? "boolean" : token.name());
          copied = (int) parser.currentLocation().getCharOffset();
        }
      }
    } catch (IOException e) {
      return Optional.empty();
    }
    return Optional.of(pattern.append(text, copied, text.length()).toString());
  }

  /** The flags, or else the input, that give keys of this shape. */
  String howToWrite(OwnKeys own) {
    if (!own.fromFields()) {
      return "Spell each key in the input as the topic does"
          + (own.schemaId().isPresent() ? ", and then insist." : ".");
    }
    Optional<JsonObject> fields = flatFields();
    // With a registry, a key schema would put its id before the JSON.
    if (fields.isEmpty() || own.hasRegistry()) {
      return "No flag spells a key that way here, so give the orders as envelopes, each with its"
          + " key as a string.";
    }
    JsonObject types = new JsonObject();
    for (String name : fields.get().names()) {
      types.with(name, new JsonObject().with("type", typeOf(fields.get().get(name))));
    }
    return "For the topic's shape, give %s --key-schema key.json, where the file key.json holds %s."
        .formatted(
            fields.get().names().stream()
                .map(name -> "--key-field " + SuggestedCommands.quote(name))
                .collect(joining(" ")),
            new String(
                Json.toBytes(new JsonObject().with("type", "object").with("properties", types)),
                UTF_8));
  }

  /** Empty unless a JSON Schema can give this shape: no spaces, no nulls and nothing nested. */
  private Optional<JsonObject> flatFields() {
    try {
      return Optional.ofNullable((JsonObject) Json.parse(example))
          .filter(
              object ->
                  object.size() > 0 && Json.depth(object) == 1 && !object.values().contains(null))
          .filter(object -> fits(Json.toBytes(object)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static String typeOf(@Nullable Object value) {
    if (value instanceof JsonNumber number) {
      return number.text().matches("-?\\d+") ? "integer" : "number";
    }
    return value instanceof Boolean ? "boolean" : "string";
  }
}
