package dev.orderproducer.schema;

import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.Row;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.run.Notes;
import dev.orderproducer.schema.registry.RegisteredSchema;
import dev.orderproducer.schema.registry.Registry;
import dev.orderproducer.wording.Quoted;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Encodes one topic's keys and values. What is bytes already stays as it is. */
final class SchemaEncoder implements OrderEncoder {
  private static final int MAX_NAMES_NOTED = 100;

  private final Map<WireFormat.Part, SchemaWriter> writers = new EnumMap<>(WireFormat.Part.class);
  private final @Nullable Registry registry;
  private final Notes notes;
  private final boolean checked;
  private final Set<String> dropped = new HashSet<>();

  SchemaEncoder(
      Function<WireFormat.Part, Optional<ChosenSchema>> schemas,
      SchemaChooser run,
      boolean checked) {
    this.checked = checked;
    for (WireFormat.Part part : WireFormat.Part.values()) {
      schemas
          .apply(part)
          .ifPresent(schema -> writers.put(part, new SchemaWriter(schema, part, run.flags)));
    }
    this.registry = run.registry;
    this.notes = run.notes;
  }

  @Override
  public Order encode(Order order, Row row) throws BadOrderException {
    return new Order(
        order.topic(),
        encode(order, WireFormat.Part.KEY, row),
        encode(order, WireFormat.Part.VALUE, row),
        order.headers(),
        order.partition(),
        order.timestamp());
  }

  private byte @Nullable [] encode(Order order, WireFormat.Part part, Row row)
      throws BadOrderException {
    byte[] text = part.of(order);
    SchemaWriter writer = writers.get(part);
    if (text == null || writer == null) {
      return text;
    }
    if (WireFormat.isFramed(order, part) || row.asBytes().contains(part)) {
      if (part == WireFormat.Part.VALUE
          && WireFormat.hasPrefix(text)
          && WireFormat.guidHeader(order, part) == null) {
        requireVersionOfSubject(WireFormat.id(text), order.topic(), writer.schema());
      }
      return text;
    }
    return writer.write(text, row, checked, this::noteDropped);
  }

  private void noteDropped(String name) {
    if (dropped.size() < MAX_NAMES_NOTED && dropped.add(name)) {
      notes.note("Leaving out " + Quoted.of(name) + ", which the schema lacks.");
    }
  }

  /** A dump from another registry has ids that mean other schemas here, or none. */
  private void requireVersionOfSubject(int id, String topic, ChosenSchema schema)
      throws BadOrderException {
    Optional<RegisteredSchema> registered = Optional.ofNullable(schema.registered());
    if (registry == null
        || schema.staysLocal()
        || registered.filter(own -> own.id() == id).isPresent()) {
      return;
    }
    String subject = registered.map(RegisteredSchema::subject).orElse(topic + "-value");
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
}
