package dev.orderproducer.guard.look;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.wording.Quoted;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells the user how a run can give its keys the shape of the topic's. */
record ShapeAdvice(KeyShape shape, OwnKeys own) {
  static final String AS_BYTES =
      "Give each key's bytes, as the topic has them, as key_base64 in an envelope.";

  /** The flags, or else the input, that give keys of this shape. */
  Advice forPlainKeys() {
    String sentences = howToShapePlainKeys();
    return own.fromFields() || own.schemaId().isPresent()
        ? KeyRule.rewriting(sentences)
        : Advice.of(sentences);
  }

  private String howToShapePlainKeys() {
    String withoutSchema =
        own.schemaId().isPresent()
            ? " Only then add --key-schema none, so that no schema encodes them."
            : "";
    if (!own.fromFields()) {
      return "Spell each key in the input as the topic does." + withoutSchema;
    }
    if (!shape.isJson()) {
      return "For a key of one value, give one --key-field and no --key-schema.";
    }
    Optional<JsonObject> fields = flatFields();
    // With a registry, a key schema would put its id before the JSON.
    if (fields.isEmpty() || own.hasRegistry() || shape.hasOptionalEscapes()) {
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

  /** The same for a key that a registry's JSON Schema has encoded in another shape. */
  String forEncodedKey(byte[] key) {
    if (KeyShape.objectIn(shape.example()).isEmpty()) {
      return AS_BYTES;
    }
    Optional<List<String>> ownNames = KeyShape.objectIn(key).map(JsonObject::names);
    return flatFields()
        .filter(fields -> own.fromFields() && !shape.hasOptionalEscapes())
        .filter(fields -> !ownNames.equals(Optional.of(fields.names())))
        .map(
            fields ->
                "For the topic's shape, give " + keyFieldFlags(fields) + ", in this sequence.")
        .orElse(
            "Give the orders as envelopes, each with its key as a string that holds its JSON as the"
                + " topic spells it.");
  }

  private static String keyFieldFlags(JsonObject fields) {
    return fields.names().stream()
        .map(name -> "--key-field " + Quoted.forShell(name))
        .collect(joining(" "));
  }

  /** Empty unless a JSON Schema can give this shape: no spaces, no nulls and nothing nested. */
  private Optional<JsonObject> flatFields() {
    return KeyShape.objectIn(shape.example())
        .filter(
            object ->
                object.size() > 0
                    && Json.depth(object) == 1
                    && !object.values().contains(null)
                    && shape.fits(Json.toBytes(object)));
  }

  private static String typeOf(@Nullable Object value) {
    if (value instanceof JsonNumber number) {
      return number.text().matches("-?\\d+") ? "integer" : "number";
    }
    return value instanceof Boolean ? "boolean" : "string";
  }
}
