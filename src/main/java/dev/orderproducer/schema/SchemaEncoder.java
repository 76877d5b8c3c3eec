package dev.orderproducer.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.SchemaHistory;
import dev.orderproducer.load.SchemaUse;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.Row;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.run.Notes;
import dev.orderproducer.schema.registry.RegisteredSchema;
import dev.orderproducer.schema.registry.Registry;
import dev.orderproducer.wording.Quoted;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The encoding step for schemas. Each topic's are chosen at its first order, and fixed for the run.
 */
public final class SchemaEncoder implements OrderEncoder {
  private static final int MAX_NAMES_NOTED = 100;

  private record Writers(Optional<SchemaWriter> key, Optional<SchemaWriter> value) {
    Optional<SchemaWriter> of(WireFormat.Part part) {
      return part == WireFormat.Part.KEY ? key : value;
    }
  }

  private final SchemaFlags flags;
  private final @Nullable Registry registry;
  private final SchemaChooser chooser;
  private final Notes notes;
  private final Map<String, Writers> topics = new HashMap<>();

  private final Map<SchemaUse, SchemaWriter> earlierWriters = new HashMap<>();
  private final Set<String> dropped = new HashSet<>();
  private @Nullable Checkpoint earlier;

  public SchemaEncoder(
      SchemaFlags flags, Map<String, String> properties, @Nullable Registry registry, Notes notes) {
    this.flags = flags;
    this.registry = registry;
    this.chooser = new SchemaChooser(flags, properties, registry, notes);
    this.notes = notes;
  }

  /** Whether any order could get a schema. If not, there is no need to pass orders through it. */
  public boolean isActive() {
    return Stream.of(WireFormat.Part.values())
        .map(flags::nameFor)
        .anyMatch(name -> name == null ? registry != null : !(name instanceof SchemaName.None));
  }

  /** Call it before the check, so that a rerun uses the schemas that its load began with. */
  public void resume(Checkpoint checkpoint) {
    earlier = checkpoint;
  }

  private Writers choose(String topic) {
    return new Writers(
        chooser.choose(topic, WireFormat.Part.KEY, earlier),
        chooser.choose(topic, WireFormat.Part.VALUE, earlier));
  }

  @Override
  public Order encode(Order order, Row row, long index) throws BadOrderException {
    Writers writers = topics.computeIfAbsent(order.topic(), this::choose);
    if (earlier != null && index < earlier.orders()) {
      if (earlier.rejected() == 0) {
        // It will be skipped, so it need not fit this run's schemas, and has no bytes to check.
        return new Order(order.topic(), order.key(), null);
      }
      // Only the schemas of the time tell which rows were rejects, and so no part of the digest.
      SchemaHistory then = earlier.schemas();
      writers =
          new Writers(
              asThen(then.at(order.topic(), WireFormat.Part.KEY, index)).or(writers::key),
              asThen(then.at(order.topic(), WireFormat.Part.VALUE, index)).or(writers::value));
    }
    return new Order(
        order.topic(),
        encode(order, WireFormat.Part.KEY, writers.key(), row),
        encode(order, WireFormat.Part.VALUE, writers.value(), row),
        order.headers(),
        order.partition(),
        order.timestamp());
  }

  private Optional<SchemaWriter> asThen(Optional<SchemaUse> use) {
    return use.filter(stored -> stored.framed() && registry != null)
        .map(stored -> earlierWriters.computeIfAbsent(stored, chooser::stored));
  }

  private byte @Nullable [] encode(
      Order order, WireFormat.Part part, Optional<SchemaWriter> writer, Row row)
      throws BadOrderException {
    byte[] text = part.of(order);
    if (text == null || writer.isEmpty()) {
      return text;
    }
    if (WireFormat.isFramed(order, part) || row.asBytes().contains(part)) {
      if (part == WireFormat.Part.VALUE
          && WireFormat.hasPrefix(text)
          && WireFormat.guidHeader(order, part) == null) {
        requireVersionOfSubject(WireFormat.id(text), order.topic(), writer.get());
      }
      return text;
    }
    return writer.get().write(text, row, this::noteDropped);
  }

  private void noteDropped(String name) {
    if (dropped.size() < MAX_NAMES_NOTED && dropped.add(name)) {
      notes.note("Leaving out " + Quoted.of(name) + ", which the schema lacks.");
    }
  }

  /** A dump from another registry has ids that mean other schemas here, or none. */
  private void requireVersionOfSubject(int id, String topic, SchemaWriter writer)
      throws BadOrderException {
    if (registry == null
        || writer.framing() != SchemaWriter.Framing.WIRE_FORMAT
        || writer.registered().filter(schema -> schema.id() == id).isPresent()) {
      return;
    }
    String subject = writer.registered().map(RegisteredSchema::subject).orElse(topic + "-value");
    if (!registry.isVersionOf(subject, id)) {
      throw new BadOrderException(
          "the value is framed with the schema id "
              + id
              + ", which is no version of "
              + subject
              + "; if the dump is from another registry, make it again with --registry, and load"
              + " its value_decoded as the value");
    }
  }

  /** The schemas of the topics that the input has shown, and the flags that go with them. */
  public SchemaHistory encoding() {
    List<SchemaUse> uses = new ArrayList<>();
    new TreeMap<>(topics)
        .forEach(
            (topic, writers) -> {
              for (WireFormat.Part part : List.of(WireFormat.Part.VALUE, WireFormat.Part.KEY)) {
                writers
                    .of(part)
                    .ifPresent(
                        writer ->
                            uses.add(
                                new SchemaUse(
                                    topic,
                                    part,
                                    writer.framing() != SchemaWriter.Framing.PLAIN_JSON,
                                    writer.registered().map(RegisteredSchema::subject).orElse(null),
                                    writer.registered().map(RegisteredSchema::version).orElse(null),
                                    writer.registered().map(RegisteredSchema::id).orElse(null),
                                    0)));
              }
            });
    return new SchemaHistory(uses, flags.stored());
  }

  /**
   * Whether the user has said that plain text is right, whatever the topic and the properties say.
   */
  public boolean insistsOnPlainText() {
    return flags.value() instanceof SchemaName.None;
  }

  public boolean propertiesNameRegistrySerializer() {
    return chooser.namesRegistrySerializer(WireFormat.Part.VALUE);
  }

  public boolean hasFilesToRegister() {
    return chooser.hasFilesToRegister();
  }

  /** Says what would be registered, and refuses what the registry would not take. */
  public void planRegistrations() {
    chooser.planRegistrations();
  }

  /** Call it once the whole input has passed, and before the read that sends. */
  public void registerFiles() {
    chooser.registerFiles();
  }

  /** What a dry run prints its orders with. */
  public OrderDecoder decoder() {
    OrderDecoder framed =
        registry == null || !isActive() ? OrderDecoder.NONE : new SchemaDecoder(registry);
    return (order, part) -> {
      byte[] text = part.of(order);
      Optional<SchemaWriter> writer =
          Optional.ofNullable(topics.get(order.topic())).flatMap(writers -> writers.of(part));
      if (text == null
          || writer.isEmpty()
          || writer.get().framing() != SchemaWriter.Framing.AS_PRINTED) {
        return framed.decode(order, part);
      }
      try {
        return new OrderDecoder.Decoded(
            writer.get().isString() ? new String(text, UTF_8) : Json.parse(text), text);
      } catch (IOException e) {
        return null;
      }
    };
  }
}
