package dev.orderproducer.schema;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.Row;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.wording.Quoted;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Encodes one topic's keys and values. What is bytes already stays as it is. */
final class TopicEncoder implements OrderEncoder {
  private static final int MAX_NAMES_NOTED = 100;

  /** The serializers are made at their first use, since a dump's bytes need no --message. */
  private final Map<WireFormat.Part, SchemaSerializer> serializers =
      new EnumMap<>(WireFormat.Part.class);

  private final Map<WireFormat.Part, ChosenSchema> chosen = new EnumMap<>(WireFormat.Part.class);
  private final SchemaFlags flags;
  private final Map<WireFormat.Part, FramedBytes> framed = new EnumMap<>(WireFormat.Part.class);
  private final Notes notes;
  private final boolean ordersPassedCheck;
  private final Set<String> dropped = new HashSet<>();

  TopicEncoder(
      Function<WireFormat.Part, Optional<ChosenSchema>> schemas,
      SchemaLookup lookup,
      boolean ordersPassedCheck) {
    this.ordersPassedCheck = ordersPassedCheck;
    for (WireFormat.Part part : WireFormat.Part.values()) {
      schemas.apply(part).ifPresent(schema -> chosen.put(part, schema));
      framed.put(part, new FramedBytes(lookup, part, chosen.get(part)));
    }

    this.notes = lookup.notes;
    this.flags = lookup.flags;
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
    ChosenSchema schema = chosen.get(part);
    if (text != null && (WireFormat.isFramed(order, part) || row.asBytes().contains(part))) {
      return requireNonNull(framed.get(part)).withLocalSchemaId(order, row);
    }
    if (text == null || schema == null) {
      return text;
    }
    if (!serializers.containsKey(part)) {
      serializers.put(part, new SchemaSerializer(schema, part, flags));
    }
    return requireNonNull(serializers.get(part))
        .write(text, row, ordersPassedCheck, this::noteDropped);
  }

  private void noteDropped(String name) {
    if (dropped.size() < MAX_NAMES_NOTED && dropped.add(name)) {
      notes.note("Leaving out " + Quoted.of(name) + ", which the schema lacks.");
    }
  }
}
