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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a topic's keys are spelled, apart from their values. */
final class KeyShape {
  private static final String NULL = "null";
  private static final Pattern ESCAPED_ACCENT = Pattern.compile("\\\\u(?!00[0-7])");
  private static final Pattern ACCENT = Pattern.compile("[^\\p{ASCII}]");

  private final byte[] example;

  /** What all keys share, if all are JSON objects or JSON strings of one shape. Otherwise empty. */
  private final List<String> pattern;

  private final boolean hasObjects;
  private final boolean escapesAccents;
  private final boolean spellsOutAccents;

  private KeyShape(List<byte[]> keys) {
    List<String> texts = keys.stream().map(key -> new String(key, UTF_8)).toList();
    List<String> first = patternOf(texts.get(0));
    this.example = keys.get(0);
    this.pattern =
        texts.stream().allMatch(text -> matches(first, patternOf(text))) ? first : List.of();
    this.hasObjects = texts.stream().anyMatch(text -> text.contains("{"));
    this.escapesAccents = texts.stream().anyMatch(ESCAPED_ACCENT.asPredicate());
    this.spellsOutAccents = texts.stream().anyMatch(ACCENT.asPredicate());
  }

  static KeyShape of(List<byte[]> keys) {
    return new KeyShape(keys);
  }

  boolean isJson() {
    return !pattern.isEmpty();
  }

  boolean fits(byte[] key) {
    String text = new String(key, UTF_8);
    if (!isJson()) {
      return hasObjects || !text.startsWith("{") || patternOf(text).isEmpty();
    }
    Pattern otherSpelling = escapesAccents ? ACCENT : ESCAPED_ACCENT;
    return matches(pattern, patternOf(text))
        && (escapesAccents == spellsOutAccents || !otherSpelling.matcher(text).find());
  }

  /** A null stands for a value of any type. */
  private static boolean matches(List<String> one, List<String> other) {
    return one.size() == other.size()
        && IntStream.range(0, one.size())
            .allMatch(
                i ->
                    one.get(i).equals(other.get(i))
                        || one.get(i).equals(NULL)
                        || other.get(i).equals(NULL));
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
          pattern.add(
              token == JsonToken.VALUE_NULL ? NULL : token.isBoolean() ? "boolean" : token.name());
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

  /** The flags, or else the input, that give keys of this shape. */
  String howToWrite(OwnKeys own) {
    String withoutSchema =
        own.schemaId().isPresent()
            ? " Only then add --key-schema none, so that no schema encodes them."
            : "";
    if (!own.fromFields()) {
      return "Spell each key in the input as the topic does." + withoutSchema;
    }
    if (!isJson()) {
      return "For a key of one value, give one --key-field and no --key-schema.";
    }
    Optional<JsonObject> fields = flatFields();
    // With a registry, a key schema would put its id before the JSON.
    if (fields.isEmpty() || own.hasRegistry() || escapesAccents) {
      return "No flag spells a key that way here, so give the orders as envelopes, each with its"
          + " key as a string."
          + withoutSchema;
    }
    JsonObject types = new JsonObject();
    for (String name : fields.get().names()) {
      types.with(name, new JsonObject().with("type", typeOf(fields.get().get(name))));
    }
    return "For the topic's shape, give %s --key-schema key.json, where the file key.json holds %s."
        .formatted(
            keyFieldFlags(fields.get()),
            new String(
                Json.toBytes(new JsonObject().with("type", "object").with("properties", types)),
                UTF_8));
  }

  /**
   * The same for keys that a JSON Schema of the registry encodes. It keeps their fields' sequence.
   */
  String howToEncode(OwnKeys own) {
    if (!own.fromFields()) {
      return "Give each key in the input as a string, and spell it as the topic does.";
    }
    return flatFields()
        .filter(fields -> !escapesAccents)
        .map(
            fields ->
                "For the topic's shape, give " + keyFieldFlags(fields) + ", in this sequence.")
        .orElse(
            "No flag spells a key that way, so give the orders as envelopes, each with its key as a"
                + " string.");
  }

  private static String keyFieldFlags(JsonObject fields) {
    return fields.names().stream()
        .map(name -> "--key-field " + SuggestedCommands.quote(name))
        .collect(joining(" "));
  }

  /** Empty unless a JSON Schema can give this shape: no spaces, no nulls and nothing nested. */
  private Optional<JsonObject> flatFields() {
    try {
      return Json.parse(example) instanceof JsonObject object
              && object.size() > 0
              && Json.depth(object) == 1
              && !object.values().contains(null)
              && fits(Json.toBytes(object))
          ? Optional.of(object)
          : Optional.empty();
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
