package dev.orderproducer.schema;

import dev.orderproducer.ledger.SchemaUse;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.schema.registry.RegisteredSchema;
import org.jspecify.annotations.Nullable;

/**
 * The schema of one topic's keys or values.
 *
 * @param framed false for a JSON Schema file with no registry, whose orders go out as plain JSON
 * @param registered null for a file that is not in the registry, or not yet
 * @param due what will put it there, or null
 */
record ChosenSchema(
    String name,
    SchemaText text,
    boolean framed,
    @Nullable RegisteredSchema registered,
    @Nullable Registration due) {
  ChosenSchema registeredAs(RegisteredSchema schema) {
    return new ChosenSchema(name, text, framed, schema, null);
  }

  /** The prefix has the id 0 until the schema is registered, which is enough for the check. */
  byte[] prefix() {
    return framed ? WireFormat.prefix(registered == null ? 0 : registered.id()) : new byte[0];
  }

  /** Whether it is a file of a dry run, which asks no registry about it. */
  boolean staysLocal() {
    return framed && registered == null && due == null;
  }

  SchemaUse usedFor(String topic, WireFormat.Part part) {
    return registered == null
        ? new SchemaUse(topic, part, framed, null, null, null, null, 0)
        : new SchemaUse(
            topic,
            part,
            framed,
            registered.subject(),
            registered.version(),
            registered.id(),
            null,
            0);
  }
}
