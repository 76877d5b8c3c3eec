package dev.orderproducer.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.order.Row;
import dev.orderproducer.order.WireFormat;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A dump is restored from its bytes, so an edit of key_decoded or value_decoded would be lost. This
 * refuses a row whose bytes say something else than that field.
 */
record DecodedFields(OrderDecoder decoder, Notes notes) {
  void requireUnedited(Order record, Row row) throws BadOrderException {
    if (row.fingerprints().isEmpty() || decoder == OrderDecoder.NONE) {
      return;
    }
    JsonObject envelope = envelopeOf(row);
    for (Map.Entry<WireFormat.Part, String> dumped : row.fingerprints().entrySet()) {
      WireFormat.Part part = dumped.getKey();
      String field = part + "_decoded";
      OrderDecoder.Decoded decoded =
          envelope.names().contains(field) ? decoder.decode(record, part) : null;
      if (decoded != null
          && !isSame(envelope.get(field), decoded.json(), dumped.getValue().isEmpty())) {
        throw new BadOrderException(
            "the %s's bytes do not decode to its %s".formatted(part, field), advice(record, part));
      }
    }
  }

  private JsonObject envelopeOf(Row row) {
    try {
      return (JsonObject) requireNonNull(Json.parse(row.text().getBytes(UTF_8)));
    } catch (IOException tooLarge) {
      notes.say(
          row.place()
              + ": this row is too large to compare with its decoded fields, so its bytes are"
              + " sent.");
      return new JsonObject();
    }
  }

  private static String advice(Order record, WireFormat.Part part) {
    String withoutHeader =
        WireFormat.guidHeader(record, part) == null
            ? ""
            : " | .headers -= [.headers[] | select(.key == \"__%1$s_schema_id\")]";
    return ("to send the edited field, pass only the edited rows through jq -c 'if"
            + " has(\"%1$s_decoded\") then .%1$s = .%1$s_decoded | del(.%1$s_decoded,"
            + " .%1$s_base64, .%1$s_schema)"
            + withoutHeader
            + " else . end', and to send the bytes, jq -c 'del(.%1$s_decoded)' (jq 1.7 or later)")
        .replace("%1$s", part.toString());
  }

  /** A tool that rewrites a dump may sort its names and respell its numbers. */
  private boolean isSame(
      @Nullable Object dumped, @Nullable Object decoded, boolean lacksFingerprint) {
    if (dumped == null || decoded == null) {
      return dumped == decoded;
    }
    if (lacksFingerprint && hasOtherForm(dumped, decoded)) {
      notes.note(
          "Some decoded fields have another form than consume prints today, so they are not"
              + " compared with their bytes.");
      return true;
    }
    if (dumped instanceof JsonObject one && decoded instanceof JsonObject other) {
      boolean inSequence = one.names().equals(other.names());
      return (inSequence ? one : Json.sorted(one)) instanceof JsonObject left
          && (inSequence ? other : Json.sorted(other)) instanceof JsonObject right
          && left.names().equals(right.names())
          && isSame(left.values(), right.values(), lacksFingerprint);
    }
    if (dumped instanceof List<?> one && decoded instanceof List<?> other) {
      return one.size() == other.size()
          && IntStream.range(0, one.size())
              .allMatch(i -> isSame(one.get(i), other.get(i), lacksFingerprint));
    }
    return dumped.equals(decoded)
        || (dumped instanceof JsonNumber one
            && decoded instanceof JsonNumber other
            && isSameNumber(one, other));
  }

  /**
   * Dumps without fingerprints may have Connect's types and Protobuf's Struct as they are stored.
   */
  private static boolean hasOtherForm(Object dumped, Object decoded) {
    if (dumped instanceof JsonObject one && decoded instanceof JsonObject other) {
      return one.names().equals(List.of("fields")) && !other.names().equals(one.names());
    }
    return dumped.getClass() != decoded.getClass()
        && !(dumped instanceof List && decoded instanceof List);
  }

  private static boolean isSameNumber(JsonNumber one, JsonNumber other) {
    try {
      return new BigDecimal(one.text()).compareTo(new BigDecimal(other.text())) == 0;
    } catch (NumberFormatException exponentTooLarge) {
      return false;
    }
  }
}
