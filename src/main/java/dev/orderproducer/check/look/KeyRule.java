package dev.orderproducer.check.look;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.run.RefusalException;
import dev.orderproducer.wording.Quoted;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * On a compacted topic, a key must match the topic's own byte for byte. Otherwise an update adds a
 * second record, and a tombstone deletes nothing.
 */
final class KeyRule {
  private static final String HARM =
      "The topic is compacted, so an update would add a second key, and a tombstone would delete"
          + " nothing.";

  /** Stands for a key without Confluent's prefix, since no registry gives this id. */
  private static final int NO_ID = 0;

  private final String topic;
  private final List<SeenRecord> seen;
  private final OwnKeys own;
  private final SortedSet<Integer> idsSeen = new TreeSet<>();

  KeyRule(String topic, List<SeenRecord> seen, OwnKeys own) {
    this.topic = topic;
    this.seen = seen;
    this.own = own;
    seen.forEach(record -> idsSeen.add(WireFormat.id(record.key())));
  }

  /** The input is read again only where one of its keys could be refused. */
  void require() {
    if (seen.isEmpty()) {
      return;
    }
    Optional<KeyShape> shape = KeyShape.sharedBy(seen.stream().map(SeenRecord::key).toList());
    boolean schemaDiffers = own.schemaId().filter(id -> !idsSeen.equals(Set.of(id))).isPresent();
    boolean mayBeDumpOfOtherIds = !own.fromFields() && !idsSeen.contains(NO_ID);
    if (shape.isPresent()) {
      forEachKey(order -> requireShape(shape.get(), order));
    } else if (schemaDiffers || mayBeDumpOfOtherIds) {
      forEachKey(this::requireSchemaId);
    }
  }

  private void forEachKey(Consumer<EncodedOrder> rule) {
    own.orders()
        .accept(
            order -> {
              if (order.record().key() != null && order.record().topic().equals(topic)) {
                rule.accept(order);
              }
            });
  }

  private void requireShape(KeyShape shape, EncodedOrder order) {
    byte[] key = requireNonNull(order.record().key());
    if (!shape.fits(key)) {
      throw RefusalException.provisional(
          "The keys in %s look like %s, but the key at %s %s. %s %s To send the keys as they are, give --key-schema none."
              .formatted(
                  topic,
                  Quoted.of(seen.get(0).keyText()),
                  order.place(),
                  WireFormat.id(key) == NO_ID
                      ? "is " + Quoted.of(new String(key, UTF_8))
                      : "has a schema",
                  HARM,
                  shape.howToWrite(own)));
    }
  }

  private void requireSchemaId(EncodedOrder order) {
    int id = WireFormat.id(order.record().key());
    boolean cameFramed = WireFormat.isFramed(order.original(), WireFormat.Part.KEY);
    if (id == NO_ID || idsSeen.equals(Set.of(id))) {
      return;
    }
    if (!cameFramed) {
      throw RefusalException.provisional(
          "The keys in %s %s, but ours would carry the id %s, which is the latest version of their subject. %s %s"
              .formatted(topic, describeSeen(), id, HARM, howToEncode(id)));
    }
    if (!idsSeen.contains(id) && !idsSeen.contains(NO_ID)) {
      throw RefusalException.provisional(
          "The keys in %s %s, but the key at %s carries the id %s. %s To encode it as the topic does, give the key as plain JSON in place of its bytes, and add --key-schema id:%s. To send the bytes as they are, name any --key-schema."
              .formatted(topic, describeSeen(), order.place(), id, HARM, idsSeen.first()));
    }
  }

  private String describeSeen() {
    return idsSeen.stream()
        .map(id -> id == NO_ID ? "no schema id of ours" : "the schema id " + id)
        .collect(joining(" or ", "carry ", ""));
  }

  private String howToEncode(int ownId) {
    if (seen.stream()
        .map(record -> record.framing().get(WireFormat.Part.KEY))
        .anyMatch(
            framing ->
                framing == WireFormat.Framing.HEADER_OR_LONG_ID
                    || framing == WireFormat.Framing.AWS_GLUE)) {
      return "They are framed in a way that order-producer cannot write, so give each key's bytes"
          + " as key_base64 in an envelope. To insist, give --key-schema id:"
          + ownId
          + ".";
    }
    String flags =
        idsSeen.stream()
            .map(id -> "--key-schema " + (id == NO_ID ? "none" : "id:" + id))
            .collect(joining(" or "));
    return idsSeen.size() == 1
        ? "Give %s to write the keys as the topic has them, or --key-schema id:%s to insist."
            .formatted(flags, ownId)
        : "Give %s, whichever these orders' keys have in the topic.".formatted(flags);
  }
}
