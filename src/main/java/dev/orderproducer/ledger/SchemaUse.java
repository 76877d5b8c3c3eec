package dev.orderproducer.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.WireFormat;
import org.jspecify.annotations.Nullable;

/**
 * A schema that a load used for the keys or the values of a topic.
 *
 * @param framed false for a JSON Schema file with no registry, which has no subject, version or id
 * @param fingerprint what the id meant, or null if that is unknown
 * @param from how many of the load's orders came before the first that it was used for
 */
public record SchemaUse(
    String topic,
    WireFormat.Part part,
    boolean framed,
    @Nullable String subject,
    @Nullable Integer version,
    @Nullable Integer id,
    @Nullable String fingerprint,
    long from) {
  SchemaUse startingAt(long order) {
    return new SchemaUse(topic, part, framed, subject, version, id, fingerprint, order);
  }

  public SchemaUse with(@Nullable String known) {
    return new SchemaUse(topic, part, framed, subject, version, id, known, from);
  }

  public String subjectOrDefault() {
    return requireNonNullElse(subject, topic + "-" + part);
  }

  public String describe() {
    if (!framed) {
      return "a JSON Schema file and no registry";
    }
    return subject == null
        ? "the schema id " + id
        : subject + " version " + version + " (id " + id + ")";
  }

  /** How {@code --schema} or {@code --key-schema} names it, if it is in a registry. */
  public String asFlagValue() {
    return subject == null ? "id:" + id : subject + ":" + version;
  }

  public JsonObject toJson() {
    return new JsonObject()
        .with("topic", topic)
        .with("part", part.toString())
        .with("subject", subject)
        .with("version", version)
        .with("id", id);
  }

  public static SchemaUse of(JsonObject json) {
    Integer id = json.wholeNumber("id").map(Long::intValue).orElse(null);
    return new SchemaUse(
        json.text("topic").orElse(""),
        json.text("part").orElse("").equals("key") ? WireFormat.Part.KEY : WireFormat.Part.VALUE,
        id != null,
        json.text("subject").orElse(null),
        json.wholeNumber("version").map(Long::intValue).orElse(null),
        id,
        json.text("fingerprint").orElse(null),
        json.wholeNumber("from").orElse(0L));
  }
}
