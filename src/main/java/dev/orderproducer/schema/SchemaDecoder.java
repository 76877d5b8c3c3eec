package dev.orderproducer.schema;

import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.schema.registry.RegisteredSchema;
import dev.orderproducer.schema.registry.Registry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads framed keys and values by the schemas that they name. */
public final class SchemaDecoder implements OrderDecoder {
  /** Binary records that only look framed would otherwise cost a request each. */
  private static final int MAX_UNKNOWN_IDS = 100;

  private final Registry registry;
  private final boolean trusted;
  private final Notes notes;
  private final BiFunction<String, WireFormat.Part, String> subjects;
  private final Map<WireFormat.Part, Map<String, String>> knownSubjects =
      new EnumMap<>(WireFormat.Part.class);
  private final Set<String> denied = new HashSet<>();

  /** Keys and values may lie in two contexts, where one id is two schemas. */
  private record Name(Object id, String subject) {}

  private final Map<Name, Optional<Codec>> codecs = new HashMap<>();

  private final Map<Codec, String> fingerprints = new HashMap<>();
  private final Map<WireFormat.Part, Integer> unknownIds = new EnumMap<>(WireFormat.Part.class);

  /** Only a registry that is known to be the topic's gives fingerprints. */
  public SchemaDecoder(Registry registry, boolean trusted, Notes notes) {
    this(registry, trusted, notes, (topic, part) -> topic + "-" + part);
  }

  SchemaDecoder(
      Registry registry,
      boolean trusted,
      Notes notes,
      BiFunction<String, WireFormat.Part, String> subjects) {
    this.notes = notes;
    this.subjects = subjects;
    this.trusted = trusted;
    this.registry = registry;
  }

  @Override
  public @Nullable Decoded decode(Order order, WireFormat.Part part) throws BadOrderException {
    byte[] bytes = part.of(order);
    byte[] header = WireFormat.guidHeader(order, part);
    int id = WireFormat.id(bytes);
    if (bytes == null || (header == null && id == 0)) {
      return null;
    }
    if (header != null) {
      UUID guid = WireFormat.guid(header);
      // Protobuf's message indexes follow the GUID, as they would the id.
      ByteBuffer whole =
          ByteBuffer.allocate(header.length - WireFormat.GUID_HEADER_BYTES + bytes.length)
              .put(
                  header,
                  WireFormat.GUID_HEADER_BYTES,
                  header.length - WireFormat.GUID_HEADER_BYTES)
              .put(bytes);
      return decode(guid, "", part, () -> registry.byGuid(guid), whole.flip());
    }
    String subject = subjectOf(order.topic(), part);
    boolean isKey = part == WireFormat.Part.KEY;
    if (isKey && denied.contains(subject)) {
      return null;
    }
    try {
      // A small long starts with a zero byte too.
      return isKey && bytes.length == Long.BYTES && !isKeySchema(subject, id)
          ? null
          : decode(
              id,
              subject,
              part,
              () ->
                  isKey
                      ? ofKeys(subject, () -> registry.byId(id, subject)).flatMap(found -> found)
                      : registry.byId(id, subject),
              ByteBuffer.wrap(bytes).position(WireFormat.PREFIX_BYTES));
    } catch (BadOrderException e) {
      if (isKey && !isKeySchema(subject, id)) {
        return null;
      }
      throw e;
    }
  }

  private String subjectOf(String topic, WireFormat.Part part) {
    return knownSubjects
        .computeIfAbsent(part, unused -> new HashMap<>())
        .computeIfAbsent(topic, unused -> subjects.apply(topic, part));
  }

  private boolean isKeySchema(String subject, int id) {
    return ofKeys(subject, () -> registry.isVersionOf(subject, id)).orElse(false);
  }

  private <T> Optional<T> ofKeys(String subject, Supplier<T> question) {
    Optional<T> answer = Registry.ifAllowed(question);
    if (answer.isEmpty() && denied.add(subject)) {
      notes.say(
          "Keys are printed as they are, since this login may not read the subject "
              + subject
              + ".");
    }
    return answer;
  }

  private Decoded decode(
      Object id,
      String subject,
      WireFormat.Part part,
      Supplier<Optional<RegisteredSchema>> lookUp,
      ByteBuffer bytes)
      throws BadOrderException {
    Name key = new Name(id, subject);
    Optional<Codec> codec = codecs.getOrDefault(key, Optional.empty());
    if (codec.isEmpty()
        && !codecs.containsKey(key)
        && unknownIds.getOrDefault(part, 0) < MAX_UNKNOWN_IDS) {
      codec = lookUp.get().map(schema -> Codecs.of("id " + id, registry.withReferences(schema)));
      codecs.put(key, codec);
      unknownIds.merge(part, codec.isEmpty() ? 1 : 0, Integer::sum);
    }
    Codec known = codec.orElseThrow(() -> unreadable(id, part, "the registry has no such schema"));
    Decoded decoded = read(known, id, part, bytes);
    return new Decoded(
        decoded.json(),
        decoded.spelling(),
        trusted ? fingerprints.computeIfAbsent(known, Fingerprints::of) : "");
  }

  static Decoded read(Codec codec, Object id, WireFormat.Part part, ByteBuffer bytes)
      throws BadOrderException {
    try {
      Object json = codec.read(bytes.duplicate());
      return new Decoded(json, () -> codec.text(json, bytes), null);
    } catch (IOException e) {
      throw unreadable(id, part, String.valueOf(e.getMessage()));
    }
  }

  private static BadOrderException unreadable(Object id, WireFormat.Part part, String why) {
    return new BadOrderException("its " + part + " cannot be read by schema " + id + ": " + why);
  }
}
