package dev.orderproducer.guard.look;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How a topic's keys are spelled, apart from their values. */
final class KeyShape {
  // These stand for values in a pattern. The same number may be written 42 or 42.0, while 42.5 says
  // nothing about that.
  private static final String NULL = "null";
  private static final String WHOLE = "42";
  private static final String WHOLE_WITH_POINT = "42.0";
  private static final String FRACTION = "42.5";

  private final List<byte[]> keys;

  /** What all keys share, if all are JSON objects or JSON strings of one shape. Otherwise empty. */
  private final List<String> pattern;

  private final boolean hasObjects;
  private final Escapes escapes;

  private KeyShape(List<byte[]> keys) {
    List<String> texts = keys.stream().map(key -> new String(key, UTF_8)).toList();
    this.keys = keys;
    this.pattern = texts.stream().map(KeyShape::patternOf).reduce(KeyShape::shared).orElseThrow();
    this.hasObjects = texts.stream().anyMatch(text -> text.contains("{"));
    this.escapes = new Escapes(texts);
  }

  static KeyShape of(List<byte[]> keys) {
    return new KeyShape(keys);
  }

  boolean isJson() {
    return !pattern.isEmpty();
  }

  boolean hasOptionalEscapes() {
    return escapes.hasOptional();
  }

  byte[] example() {
    return keys.get(0);
  }

  /** One of the topic's keys that shows why this key does not fit. */
  String exampleAgainst(byte[] key) {
    return new String(
        keys.stream().filter(seen -> !of(List.of(seen)).fits(key)).findFirst().orElse(example()),
        UTF_8);
  }

  boolean fits(byte[] key) {
    String text = new String(key, UTF_8);
    if (!isJson()) {
      return hasObjects || !text.startsWith("{") || patternOf(text).isEmpty();
    }
    return !shared(pattern, patternOf(text)).isEmpty() && escapes.fit(text);
  }

  /** The narrowest pattern that both have. It is empty if they contradict each other. */
  private static List<String> shared(List<String> one, List<String> other) {
    if (one.size() != other.size()) {
      return List.of();
    }
    List<String> shared = new ArrayList<>();
    for (int i = 0; i < one.size(); i++) {
      if (covers(one.get(i), other.get(i))) {
        shared.add(other.get(i));
      } else if (covers(other.get(i), one.get(i))) {
        shared.add(one.get(i));
      } else {
        return List.of();
      }
    }
    return shared;
  }

  /** A null stands for a value of any type, and a fraction for any number. */
  private static boolean covers(String wide, String narrow) {
    return wide.equals(narrow)
        || wide.equals(NULL)
        || (wide.equals(FRACTION) && (narrow.equals(WHOLE) || narrow.equals(WHOLE_WITH_POINT)));
  }

  private static String kindOf(JsonToken token, String text) {
    if (token == JsonToken.VALUE_NUMBER_FLOAT) {
      return text.matches("-?\\d+\\.0+") ? WHOLE_WITH_POINT : FRACTION;
    }
    if (token == JsonToken.VALUE_NUMBER_INT) {
      return WHOLE;
    }
    return token == JsonToken.VALUE_NULL ? NULL : token.isBoolean() ? "boolean" : token.name();
  }

  /** The text between a key's values, with each value's type in its place. Empty for other keys. */
  private static List<String> patternOf(String key) {
    List<String> pattern = new ArrayList<>();
    int copied = 0;
    try (JsonParser parser = Json.parser(key)) {
      JsonToken token = parser.nextToken();
      if (token != JsonToken.START_OBJECT && token != JsonToken.VALUE_STRING) {
        return List.of();
      }
      for (; ; token = parser.nextToken()) {
        if (token.isScalarValue()) {
          parser.finishToken();
          pattern.add(key.substring(copied, (int) parser.currentTokenLocation().getCharOffset()));
          pattern.add(kindOf(token, parser.getText()));
          copied = (int) parser.currentLocation().getCharOffset();
        }
        if (parser.getParsingContext().inRoot()) {
          pattern.add(key.substring(copied));
          return pattern;
        }
      }
    } catch (IOException e) {
      return List.of();
    }
  }

  static Optional<JsonObject> objectIn(byte[] key) {
    try {
      return Json.parse(key) instanceof JsonObject object ? Optional.of(object) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
