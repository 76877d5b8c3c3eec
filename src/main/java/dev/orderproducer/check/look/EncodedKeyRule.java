package dev.orderproducer.check.look;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.wording.Quoted;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * One schema id does not make two keys equal. A JSON Schema leaves their spelling open, and a
 * .proto file may have several messages. So a key that we encode must be written like the topic's
 * keys that carry its id.
 */
final class EncodedKeyRule {
  private static final String AS_BYTES = "give each key's bytes as key_base64 in an envelope";

  private final String topic;
  private final OwnKeys own;
  private final byte[] example;
  private final KeyShape shape;
  private final List<String> messages;

  private EncodedKeyRule(String topic, OwnKeys own, List<byte[]> bodies) {
    this.topic = topic;
    this.own = own;
    this.example = bodies.get(0);
    this.shape = KeyShape.of(bodies);
    this.messages =
        bodies.stream().map(own.messageOf()).flatMap(Optional::stream).distinct().toList();
  }

  /** Empty if none of the topic's keys carries the id of ours. */
  static Optional<EncodedKeyRule> of(String topic, List<SeenRecord> seen, OwnKeys own) {
    List<byte[]> bodies =
        seen.stream()
            .map(record -> requireNonNull(record.key()))
            .filter(key -> own.schemaId().equals(Optional.of(WireFormat.id(key))))
            .map(EncodedKeyRule::bodyOf)
            .toList();
    return bodies.isEmpty()
        ? Optional.empty()
        : Optional.of(new EncodedKeyRule(topic, own, bodies));
  }

  private static byte[] bodyOf(byte[] key) {
    return Arrays.copyOfRange(key, WireFormat.PREFIX_BYTES, key.length);
  }

  /** Avro's bytes can look like JSON by chance, so the schema's type counts too. */
  boolean comparesJson() {
    return own.schemaIsJson() && shape.isJson();
  }

  /** A key that the input gives as bytes is the user's way to insist. */
  void require(EncodedOrder order) {
    byte[] key = requireNonNull(order.record().key());
    if (!WireFormat.hasPrefix(key) || WireFormat.isFramed(order.original(), WireFormat.Part.KEY)) {
      return;
    }
    byte[] body = bodyOf(key);
    if (comparesJson() && !shape.fits(body)) {
      throw RefusalException.provisional(
          "After their schema id, the keys in %s look like %s, but the key at %s is %s. %s %s To insist, %s."
              .formatted(
                  topic,
                  Quoted.of(new String(example, UTF_8)),
                  order.place(),
                  Quoted.of(new String(body, UTF_8)),
                  KeyRule.HARM,
                  shape.howToEncode(own),
                  AS_BYTES));
    }
    Optional<String> message = own.messageOf().apply(body);
    if (message.isPresent() && !messages.isEmpty() && !messages.contains(message.get())) {
      throw RefusalException.provisional(
          "The keys in %s are of the message %s, but the key at %s would be of %s. %s The number of a key's fields chooses its message, so give a --key-field for every field of the topic's message, or %s."
              .formatted(
                  topic,
                  Quoted.list(messages),
                  order.place(),
                  Quoted.of(message.get()),
                  KeyRule.HARM,
                  AS_BYTES));
    }
  }
}
