package dev.orderproducer.guard.look;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.wording.Quoted;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BinaryOperator;

/** Holds a run's keys against those of a compacted topic: their schema id, and their shape. */
public final class KeyRule {
  static final String HARM =
      "The topic is compacted, so an update would add a second key, and a tombstone would delete"
          + " nothing.";

  private static final String UNWRITABLE =
      "They are framed in a way that order-producer cannot write, so give each key's bytes as"
          + " key_base64 in an envelope.";

  /** Stands for a key without Confluent's prefix, since no registry gives this id. */
  private static final int NO_ID = 0;

  private final String topic;
  private final List<SeenRecord> seen;
  private final OwnKeys own;
  private final SortedSet<Integer> idsSeen = new TreeSet<>();

  public KeyRule(String topic, List<SeenRecord> keyed, OwnKeys own) {
    this.topic = topic;
    this.seen = withoutDeletedKeys(keyed);
    this.own = own;
    seen.forEach(record -> idsSeen.add(WireFormat.id(record.key())));
  }

  /** A key that was sent in error and then deleted says nothing about the topic's own. */
  private static List<SeenRecord> withoutDeletedKeys(List<SeenRecord> keyed) {
    Map<ByteBuffer, SeenRecord> newest = new LinkedHashMap<>();
    keyed.forEach(
        record ->
            newest.merge(
                ByteBuffer.wrap(record.key()),
                record,
                BinaryOperator.maxBy(Comparator.comparingLong(SeenRecord::offset))));
    List<SeenRecord> live =
        newest.values().stream().filter(record -> record.has(WireFormat.Part.VALUE)).toList();
    return live.isEmpty() ? keyed : live;
  }

  public void require() {
    if (seen.isEmpty()) {
      return;
    }
    KeyShape shape =
        KeyShape.of(seen.stream().map(record -> requireNonNull(record.key())).toList());
    Optional<EncodedKeyRule> encoded =
        own.schemaId().map(id -> new EncodedKeyRule(topic, seen, own, id));
    // Keys that are made from fields are all made alike, so the first tells for all, unless their
    // values matter.
    boolean firstTellsForAll =
        own.fromFields()
            && !shape.isJson()
            && encoded.filter(EncodedKeyRule::comparesJson).isEmpty();
    own.orders()
        .accept(
            order -> {
              if (order.record().key() == null || !order.record().topic().equals(topic)) {
                return true;
              }
              if (!own.idIsSettled()) {
                requireSchemaId(order, shape);
                requireShape(order, shape);
              }
              encoded.ifPresent(rule -> rule.require(order));
              return !firstTellsForAll;
            });
  }

  /** A remedy that writes the keys in another way, which a load may forbid. */
  static Advice rewriting(String sentence) {
    return Advice.flag(WireFormat.Part.KEY.flag(), sentence);
  }

  private void requireShape(EncodedOrder order, KeyShape shape) {
    byte[] key = requireNonNull(order.record().key());
    if (!shape.fits(key)) {
      throw RefusalException.provisional(
          "The keys in %s look like %s, but the key at %s %s. %s"
              .formatted(
                  topic,
                  Quoted.of(shape.exampleAgainst(key)),
                  order.place(),
                  WireFormat.hasPrefix(key)
                      ? "has a schema"
                      : "is " + Quoted.of(new String(key, UTF_8)),
                  HARM),
          new ShapeAdvice(shape, own).forPlainKeys().then(insisting(own)));
    }
  }

  private void requireSchemaId(EncodedOrder order, KeyShape shape) {
    int id = WireFormat.id(order.record().key());
    if (WireFormat.isPlain(order.record(), WireFormat.Part.KEY)) {
      if (seen.stream()
          .allMatch(
              record -> record.framing().get(WireFormat.Part.KEY) != WireFormat.Framing.NONE)) {
        throw RefusalException.provisional(
            "The keys in %s have a schema, but the key at %s is plain text. %s"
                .formatted(topic, order.place(), HARM),
            rewriting(
                    isUnwritable()
                        ? UNWRITABLE
                        : howToMatch() + ", and name the registry with --registry.")
                .then(insisting(own)));
      }
    } else if (WireFormat.isFramed(order.original(), WireFormat.Part.KEY)) {
      boolean isNamed = own.versionIsNamed() && own.schemaId().equals(Optional.of(id));
      if (id != NO_ID && !isNamed && !idsSeen.contains(id) && !idsSeen.contains(NO_ID)) {
        throw RefusalException.provisional(
            "The keys in %s %s, but the key at %s carries the id %s. %s"
                .formatted(topic, describeSeen(), order.place(), id, HARM),
            Advice.of(
                "To encode it as the topic does, give the key as plain JSON in place of its bytes, and add --key-schema id:%s. To send the bytes as they are, give --key-schema id:%s."
                    .formatted(idsSeen.first(), id)));
      }
    } else if (own.schemaIsFile()) {
      if (!idsSeen.contains(NO_ID) && !idsSeen.contains(id)) {
        throw RefusalException.provisional(
            "The keys in %s %s, but the file of --key-schema would give ours another. %s"
                .formatted(topic, describeSeen(), HARM),
            matchingId().then("To insist, register the file's schema first, and give its id."));
      }
    } else if (id != NO_ID
        && !own.versionIsNamed()
        && !idsSeen.equals(Set.of(id))
        && !shape.isJson()) {
      throw RefusalException.provisional(
          "The keys in %s %s, but ours would carry the id %s. %s"
              .formatted(topic, describeSeen(), id, HARM),
          matchingId().then("Give --key-schema id:" + id + " to insist."));
    }
  }

  private String describeSeen() {
    List<String> ids = idsSeen.stream().filter(id -> id != NO_ID).map(String::valueOf).toList();
    if (ids.isEmpty()) {
      return "carry no schema id";
    }
    return (idsSeen.contains(NO_ID) ? "partly " : "")
        + "carry the schema id "
        + String.join(" or ", ids);
  }

  private boolean isUnwritable() {
    return seen.stream()
        .map(record -> record.framing().get(WireFormat.Part.KEY))
        .anyMatch(
            framing ->
                framing == WireFormat.Framing.HEADER_OR_LONG_ID
                    || framing == WireFormat.Framing.AWS_GLUE);
  }

  /** A load whose keys have a schema takes any id for them, but no plain keys. */
  private Advice matchingId() {
    if (isUnwritable()) {
      return Advice.of(UNWRITABLE);
    }
    return idsSeen.contains(NO_ID) ? rewriting(howToMatch() + ".") : Advice.of(howToMatch() + ".");
  }

  /** For keys that have a schema, --key-schema none would be another way to write them. */
  private static Advice insisting(OwnKeys own) {
    String sentence = "To send the keys as they are, give --key-schema none.";
    return own.schemaId().isPresent() ? rewriting(sentence) : Advice.of(sentence);
  }

  /** A sentence without its full stop. */
  private String howToMatch() {
    String flags =
        idsSeen.stream()
            .map(id -> "--key-schema " + (id == NO_ID ? "none" : "id:" + id))
            .collect(joining(" or "));
    return idsSeen.size() == 1
        ? "Give %s to write the keys as the topic has them".formatted(flags)
        : "Give %s, whichever these orders' keys have in the topic".formatted(flags);
  }
}
