package dev.orderproducer.guard.look;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.wording.Quoted;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One schema id does not make two keys equal. A JSON Schema leaves their spelling open, and a
 * .proto file may have several messages. So a key must be written like the topic's keys that carry
 * its id.
 */
final class EncodedKeyRule {
  private final String topic;
  private final OwnKeys own;
  private final int id;
  private final List<String> messages;
  private final Map<Set<String>, KeyShape> shapesByFields;

  /** The id is that of the run's key schema. */
  EncodedKeyRule(String topic, List<SeenRecord> seen, OwnKeys own, int id) {
    List<byte[]> bodies =
        seen.stream()
            .map(record -> requireNonNull(record.key()))
            .filter(key -> WireFormat.id(key) == id)
            .map(EncodedKeyRule::bodyOf)
            .toList();
    this.topic = topic;
    this.own = own;
    this.id = id;
    this.messages =
        bodies.stream().map(own.messageOf()).flatMap(Optional::stream).distinct().toList();
    // Avro's bytes can look like JSON by chance, so the schema's type decides.
    this.shapesByFields =
        own.schemaIsJson()
            ? bodies.stream()
                .collect(groupingBy(this::fieldsOf, collectingAndThen(toList(), KeyShape::of)))
            : Map.of();
  }

  private static byte[] bodyOf(byte[] key) {
    return Arrays.copyOfRange(key, WireFormat.PREFIX_BYTES, key.length);
  }

  /**
   * An envelope's key may have an optional field that others lack, so it is compared only with keys
   * that fill the same fields. A key that flags make is compared with all.
   */
  private Set<String> fieldsOf(byte[] body) {
    return KeyShape.objectIn(body).filter(object -> !own.fromFields()).stream()
        .flatMap(
            object ->
                IntStream.range(0, object.size())
                    .filter(i -> object.value(i) != null)
                    .mapToObj(object.names()::get))
        .collect(toSet());
  }

  boolean comparesJson() {
    return !shapesByFields.isEmpty();
  }

  void require(EncodedOrder order) {
    byte[] key = requireNonNull(order.record().key());
    if (WireFormat.id(key) == id && !(isGivenAsBytes(order) && own.versionIsNamed())) {
      byte[] body = bodyOf(key);
      requireShape(order, body);
      requireMessage(order, body);
    }
  }

  private static boolean isGivenAsBytes(EncodedOrder order) {
    return WireFormat.isFramed(order.original(), WireFormat.Part.KEY);
  }

  private void requireShape(EncodedOrder order, byte[] body) {
    KeyShape shape = comparesJson() ? shapesByFields.get(fieldsOf(body)) : null;
    if (shape != null && shape.isJson() && !shape.fits(body)) {
      throw RefusalException.provisional(
          "After their schema id, the keys in %s look like %s, but the key at %s is %s. %s"
              .formatted(
                  topic,
                  Quoted.of(shape.exampleAgainst(body)),
                  order.place(),
                  Quoted.of(new String(body, UTF_8)),
                  KeyRule.HARM),
          advice(new ShapeAdvice(shape, own).forEncodedKey(body), order));
    }
  }

  private void requireMessage(EncodedOrder order, byte[] body) {
    Optional<String> message = own.messageOf().apply(body);
    if (message.isPresent() && !messages.isEmpty() && !messages.contains(message.get())) {
      throw RefusalException.provisional(
          "The keys in %s are of the message %s, but the key at %s is of %s. %s"
              .formatted(
                  topic,
                  Quoted.list(messages),
                  order.place(),
                  Quoted.of(message.get()),
                  KeyRule.HARM),
          advice(
              own.fromFields()
                  ? "The number of a key's fields chooses its message, so give a --key-field"
                      + " for every field of the topic's message."
                  : ShapeAdvice.AS_BYTES,
              order));
    }
  }

  /** Keys that flags make can change only with those flags. */
  private Advice advice(String howToMatch, EncodedOrder order) {
    return (own.fromFields() ? KeyRule.rewriting(howToMatch) : Advice.of(howToMatch))
        .then(howToInsist(order));
  }

  private String howToInsist(EncodedOrder order) {
    return isGivenAsBytes(order)
        ? "To send the bytes as they are, give --key-schema id:" + id + "."
        : "To insist, give your keys as key_base64 in envelopes, with --key-schema id:" + id + ".";
  }
}
