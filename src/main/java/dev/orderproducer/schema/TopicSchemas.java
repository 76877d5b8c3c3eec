package dev.orderproducer.schema;

import dev.orderproducer.ledger.EarlierRuns;
import dev.orderproducer.ledger.KeySpelling;
import dev.orderproducer.ledger.SchemaHistory;
import dev.orderproducer.ledger.SchemaUse;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.Row;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.schema.registry.RegisteredSchema;
import dev.orderproducer.schema.registry.Registry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** The schemas of a run. Each topic's are chosen at its first order, and then stay. */
public final class TopicSchemas {
  private final SchemaLookup lookup;
  private final EarlierRuns earlier;

  /** By topic and part. A record as the key would link its hashCode, which a short run notices. */
  private final Map<List<Object>, Optional<ChosenSchema>> chosen = new HashMap<>();

  private final Set<String> keysDenied = new HashSet<>();

  /** A load's rerun uses the schemas of its earlier runs. */
  public TopicSchemas(SchemaLookup lookup, EarlierRuns earlier) {
    this.lookup = lookup;
    this.earlier = earlier;
  }

  private Optional<ChosenSchema> of(String topic, WireFormat.Part part) {
    return chosen.computeIfAbsent(
        List.of(topic, part),
        slot -> {
          if (part == WireFormat.Part.VALUE
              || lookup.flags.key() != null
              || earlier.schemas().latest(topic, part).isPresent()) {
            return lookup.choose(topic, part, earlier);
          }
          // A login may have a right to the values' subject alone, which is enough where no order
          // has a key.
          return Registry.ifAllowed(() -> lookup.choose(topic, part, earlier))
              .orElseGet(
                  () -> {
                    keysDenied.add(topic);
                    return Optional.empty();
                  });
        });
  }

  private Order requireKeyKnown(Order record) {
    if (record.key() != null && !keysDenied.isEmpty() && keysDenied.contains(record.topic())) {
      throw new FailureException(
          "The registry does not tell this login whether the keys have a schema; grant it read on"
              + " the subject "
              + record.topic()
              + "-key, or if they have none, add --key-schema none.");
    }
    return record;
  }

  /** That is how a user insists on the id that the keys are to carry. */
  public boolean keySchemaIsNamedById() {
    return lookup.flags.key() instanceof SchemaName.Id;
  }

  public boolean mayApply() {
    return lookup.isActive();
  }

  public OrderEncoder checkingEncoder() {
    return new InputEncoder(false);
  }

  /** The orders have passed the check, so they are not validated again. */
  public OrderEncoder sendingEncoder() {
    return new InputEncoder(true);
  }

  /** Make one for each read, because it keeps the ids that are registered at this moment. */
  private final class InputEncoder implements OrderEncoder {
    private final boolean ordersPassedCheck;
    private final boolean isActive = lookup.isActive();
    private final Map<String, TopicEncoder> encoders = new HashMap<>();
    private final DecodedFields decodedFields = new DecodedFields(decoder(), lookup.notes);

    InputEncoder(boolean ordersPassedCheck) {
      this.ordersPassedCheck = ordersPassedCheck;
    }

    @Override
    public Order encode(Order order, Row row) throws BadOrderException {
      if (!isActive && row.fingerprints().isEmpty()) {
        return order;
      }
      TopicEncoder encoder = encoders.computeIfAbsent(order.topic(), this::newEncoder);
      Order record = encoder.encode(order, row);
      if (!ordersPassedCheck) {
        decodedFields.requireUnedited(record, row);
      }
      return requireKeyKnown(record);
    }

    private TopicEncoder newEncoder(String topic) {
      return new TopicEncoder(part -> of(topic, part), lookup, ordersPassedCheck);
    }
  }

  /** Encodes each order with the schema that earlier runs used at its position in the load. */
  public OrderEncoder encoderOfEarlierRuns(LongSupplier ordersBefore) {
    Map<List<Object>, TopicEncoder> encoders = new HashMap<>();
    return (order, row) -> {
      Function<WireFormat.Part, Optional<SchemaUse>> use =
          part ->
              earlier
                  .schemas()
                  .at(order.topic(), part, ordersBefore.getAsLong())
                  .filter(stored -> stored.framed() && lookup.registry != null);
      return encoders
          .computeIfAbsent(
              List.of(
                  order.topic(), use.apply(WireFormat.Part.KEY), use.apply(WireFormat.Part.VALUE)),
              unused ->
                  new TopicEncoder(
                      part -> use.apply(part).map(lookup::stored).or(() -> of(order.topic(), part)),
                      lookup,
                      false))
          .encode(order, row);
    };
  }

  /** Each thread needs its own. */
  public KeySpelling keySpelling(String topic, boolean keepsJsonTypes) {
    return of(topic, WireFormat.Part.KEY)
        .map(
            schema ->
                new SchemaSerializer(schema, WireFormat.Part.KEY, lookup.flags)
                    .keySpelling(lookup.flags.conversion(), keepsJsonTypes))
        .orElse(KeySpelling.AS_IT_IS);
  }

  /** Names the Protobuf message in a key's bytes after their prefix. */
  public Function<byte[], Optional<String>> messageOfKeys(String topic) {
    Optional<Codec> codec =
        keySchema(topic, SchemaText.Type.PROTOBUF)
            .map(schema -> Codecs.of(schema.name(), schema.text()));
    return bytes -> codec.flatMap(protobuf -> protobuf.messageIn(bytes));
  }

  public boolean keySchemaIsJson(String topic) {
    return keySchema(topic, SchemaText.Type.JSON).isPresent();
  }

  private Optional<ChosenSchema> keySchema(String topic, SchemaText.Type type) {
    return alreadyChosen(topic, WireFormat.Part.KEY).filter(schema -> schema.text().type() == type);
  }

  private Optional<ChosenSchema> alreadyChosen(String topic, WireFormat.Part part) {
    return chosen.getOrDefault(List.of(topic, part), Optional.empty());
  }

  /** Chooses for topics whose orders were all passed over, too. */
  public void choose(Set<String> topics) {
    topics.forEach(topic -> Stream.of(WireFormat.Part.values()).forEach(part -> of(topic, part)));
  }

  /** The schemas that are chosen for these topics. */
  public SchemaHistory history(Set<String> topics) {
    List<SchemaUse> uses = new ArrayList<>();
    for (String topic : new TreeSet<>(topics)) {
      for (WireFormat.Part part : List.of(WireFormat.Part.VALUE, WireFormat.Part.KEY)) {
        alreadyChosen(topic, part).ifPresent(schema -> uses.add(schema.usedFor(topic, part)));
      }
    }
    return new SchemaHistory(uses);
  }

  /**
   * A checkpoint stores the fingerprints, so that a rerun notices if an id means another schema.
   */
  public SchemaHistory fingerprinted(SchemaHistory history) {
    return new SchemaHistory(
        history.uses().stream()
            .map(use -> use.with(lookup.fingerprintOf(use).orElse(null)))
            .toList());
  }

  /**
   * The committed orders' ids must keep their meaning, even if a flag names the schema of the
   * remaining ones.
   */
  public void requireIdsMeanTheSame() {
    for (SchemaUse use : earlier.schemas().uses()) {
      lookup.requireSameMeaning(use);
      of(use.topic(), use.part())
          .map(now -> now.usedFor(use.topic(), use.part()))
          .filter(
              now ->
                  now.subject() != null
                      && use.subject() != null
                      && !Registry.context(now.subjectOrDefault())
                          .equals(Registry.context(use.subjectOrDefault())))
          .ifPresent(
              now -> {
                throw new RefusalException(
                    "The load was encoded with "
                        + use.describe()
                        + ", and "
                        + now.subject()
                        + " lies in another context, where ids mean other schemas; name one of the"
                        + " same.");
              });
    }
  }

  /**
   * The values' schema is registered first, so that its refusal leaves no new key schema that would
   * change other writers' partitions.
   */
  public List<Registration> registrations(Set<String> topics) {
    return topics.stream()
        .flatMap(
            topic ->
                Stream.of(WireFormat.Part.VALUE, WireFormat.Part.KEY)
                    .flatMap(part -> of(topic, part).stream()))
        .flatMap(schema -> Stream.ofNullable(schema.due()))
        .toList();
  }

  public void register(Registration due) {
    chosen.replaceAll(
        (slot, known) ->
            known.map(
                schema -> {
                  if (!due.equals(schema.due())) {
                    return schema;
                  }
                  RegisteredSchema registered = due.register();
                  lookup.remember(registered);
                  lookup.notes.note("Registered " + schema.name() + " as " + registered + ".");
                  return schema.registeredAs(registered);
                }));
  }

  /** Reads this run's records back, even those whose schema has no id yet. */
  public OrderDecoder decoder() {
    Registry registry = lookup.registry;
    OrderDecoder registered =
        registry == null || !lookup.isActive()
            ? OrderDecoder.NONE
            : new SchemaDecoder(
                registry,
                true,
                lookup.notes,
                (topic, part) ->
                    of(topic, part)
                        .map(schema -> schema.usedFor(topic, part).subjectOrDefault())
                        .orElse(topic + "-" + part));
    IdentityHashMap<ChosenSchema, Codec> codecs = new IdentityHashMap<>();
    return (order, part) -> {
      byte[] bytes = part.of(order);
      Optional<ChosenSchema> file =
          of(order.topic(), part)
              .filter(
                  schema ->
                      schema.staysLocal()
                          || (schema.due() != null
                              && WireFormat.hasPrefix(bytes)
                              && WireFormat.id(bytes) == 0));
      if (file.isEmpty()) {
        return registered.decode(order, part);
      }
      if (bytes == null || !WireFormat.hasPrefix(bytes) || WireFormat.id(bytes) > 0) {
        return null;
      }
      Codec codec =
          codecs.computeIfAbsent(file.get(), schema -> Codecs.of(schema.name(), schema.text()));
      return SchemaDecoder.read(
          codec, 0, part, ByteBuffer.wrap(bytes).position(WireFormat.PREFIX_BYTES));
    };
  }
}
