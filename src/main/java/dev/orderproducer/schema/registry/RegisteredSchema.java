package dev.orderproducer.schema.registry;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.schema.SchemaText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A schema in the registry. One that was asked for by its id has no subject or version.
 *
 * @param writeRules the types of the rules that a writer must apply
 */
public record RegisteredSchema(
    @Nullable String subject,
    @Nullable Integer version,
    int id,
    SchemaText.Type type,
    String text,
    List<Reference> references,
    List<String> writeRules) {
  /** Another schema that this one needs, by the name that it calls it. */
  public record Reference(String name, String subject, int version) {}

  /** To pass over a rule such as ENCRYPT would publish what it protects. */
  public RegisteredSchema requireNoWriteRules() {
    if (!writeRules.isEmpty()) {
      throw new RefusalException(
          "Schema %s has rules that apply on writing (%s), which order-producer cannot run; use a client that can."
              .formatted(this, String.join(", ", writeRules)));
    }
    return this;
  }

  @Override
  public String toString() {
    return subject == null ? "id " + id : subject + " version " + version + " (id " + id + ")";
  }
}
