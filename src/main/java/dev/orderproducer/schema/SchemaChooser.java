package dev.orderproducer.schema;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.SchemaUse;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.run.Notes;
import dev.orderproducer.run.RefusalException;
import dev.orderproducer.schema.registry.RegisteredSchema;
import dev.orderproducer.schema.registry.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the schema of a topic's keys or values: by flag, by a load's checkpoint, or by default. */
final class SchemaChooser {
  private static final Pattern REGISTRY_SERIALIZER =
      Pattern.compile(
          ".*(Kafka(Avro|JsonSchema|Protobuf)|(Avro|JsonSchema|Protobuf)Kafka)Serializer\\s*");

  private final SchemaFlags flags;
  private final Map<String, String> properties;
  private final @Nullable Registry registry;
  private final Notes notes;
  private final List<Registration> registrations = new ArrayList<>();

  private record Registration(SchemaFile file, String subject, SchemaWriter writer) {}

  SchemaChooser(
      SchemaFlags flags, Map<String, String> properties, @Nullable Registry registry, Notes notes) {
    this.flags = flags;
    this.properties = properties;
    this.registry = registry;
    this.notes = notes;
  }

  boolean namesRegistrySerializer(WireFormat.Part part) {
    return REGISTRY_SERIALIZER.matcher(properties.getOrDefault(part + ".serializer", "")).matches();
  }

  /** Empty for plain text. */
  Optional<SchemaWriter> choose(String topic, WireFormat.Part part, @Nullable Checkpoint earlier) {
    SchemaName name = flags.nameFor(part);
    if (name instanceof SchemaName.LocalFile file) {
      return Optional.of(ofFile(new SchemaFile(file), topic, part));
    }
    if (name instanceof SchemaName.None || (name == null && !asksRegistry())) {
      return Optional.empty();
    }
    if (name != null) {
      return Optional.of(announced(writer(named(name, topic, part), part), topic, part));
    }
    Optional<SchemaUse> stored =
        Optional.ofNullable(earlier)
            .flatMap(load -> load.schemas().at(topic, part, Long.MAX_VALUE))
            .filter(SchemaUse::framed);
    // A load that began plain stays so, unless --registry asks otherwise and must be refused.
    boolean staysPlain =
        earlier != null
            && earlier.topicIds().containsKey(topic)
            && !(part == WireFormat.Part.VALUE && flags.registryNamed());
    Optional<SchemaWriter> writer =
        stored.isPresent() || staysPlain
            ? stored.map(this::stored)
            : byDefault(topic, part).map(schema -> writer(schema, part));
    return writer.map(found -> announced(found, topic, part));
  }

  /** A dry run of a schema file does not, so that it works where the registry is out of reach. */
  private boolean asksRegistry() {
    return registry != null && !(flags.dryRun() && flags.value() instanceof SchemaName.LocalFile);
  }

  private Registry registry(WireFormat.Part part) {
    if (registry == null) {
      throw new RefusalException(
          part.flag()
              + " needs a registry, which gives the schema its id; add --registry. Only a JSON"
              + " Schema file, or a --dry-run, does without.");
    }
    return registry;
  }

  private RegisteredSchema named(SchemaName name, String topic, WireFormat.Part part) {
    if (name instanceof SchemaName.Subject subject) {
      return registry(part)
          .version(subject.name(), subject.version())
          .orElseThrow(
              () ->
                  new RefusalException(
                      "The registry has no subject "
                          + subject.name()
                          + (subject.version().equals("latest")
                              ? ""
                              : " with a version " + subject.version())
                          + "; check "
                          + part.flag()
                          + "."));
    }
    int id = ((SchemaName.Id) name).id();
    return registry(part)
        .byId(id, topic + "-" + part)
        .orElseThrow(
            () -> new RefusalException("The registry has no schema with the id " + id + "."));
  }

  private Optional<RegisteredSchema> byDefault(String topic, WireFormat.Part part) {
    boolean isValue = part == WireFormat.Part.VALUE;
    String pinned = properties.getOrDefault("use.schema.id", "").strip();
    if (isValue && pinned.matches("\\d{1,9}")) {
      return Optional.of(named(new SchemaName.Id(Integer.parseInt(pinned)), topic, part));
    }
    String subject = subject(topic, part, "");
    Optional<RegisteredSchema> latest = registry(part).version(subject, "latest");
    if (latest.isEmpty() && (namesRegistrySerializer(part) || (isValue && flags.registryNamed()))) {
      throw new RefusalException(
          "The registry has no subject %s. Name another with %s, register a file with %2$s FILE --register-schema, or send plain text with %2$s none."
              .formatted(subject, part.flag()));
    }
    if (latest.isEmpty() && isValue) {
      notes.note(
          "The registry has no subject " + subject + ", so the orders go out as plain text.");
    }
    return latest;
  }

  /** Takes the record's name, where a file has given it. */
  private String subject(String topic, WireFormat.Part part, String recordName) {
    String strategy =
        properties
            .getOrDefault(part + ".subject.name.strategy", "")
            .strip()
            .replaceFirst(".*\\.", "");
    if (strategy.isEmpty() || strategy.equals("TopicNameStrategy")) {
      return topic + "-" + part;
    }
    if (recordName.isEmpty() || !strategy.matches("(Topic)?RecordNameStrategy")) {
      throw new RefusalException(
          "With %s.subject.name.strategy=%s the topic does not tell the subject; name it with %s."
              .formatted(part, strategy, part.flag()));
    }
    return strategy.startsWith("Topic") ? topic + "-" + recordName : recordName;
  }

  /** The schema that an earlier run of the load used. */
  SchemaWriter stored(SchemaUse use) {
    int id = requireNonNull(use.id());
    Registry registry = registry(use.part());
    Optional<RegisteredSchema> schema =
        use.subject() == null
            ? Optional.empty()
            : registry.version(use.subject(), String.valueOf(use.version()));
    return writer(
        schema
            .or(() -> registry.byId(id, use.topic() + "-" + use.part()))
            .filter(found -> found.id() == id)
            .orElseThrow(
                () ->
                    new RefusalException(
                        "The load was encoded with "
                            + use.describe()
                            + ", which this registry does not have; check --registry.")),
        use.part());
  }

  private SchemaWriter writer(RegisteredSchema schema, WireFormat.Part part) {
    SchemaWriter writer =
        new SchemaWriter(
            schema.toString(),
            registry(part).withReferences(withoutRules(schema)),
            part,
            flags,
            SchemaWriter.Framing.WIRE_FORMAT);
    writer.registeredAs(schema);
    return writer;
  }

  /** To pass over a rule such as ENCRYPT would publish what it protects. */
  private static RegisteredSchema withoutRules(RegisteredSchema schema) {
    if (!schema.writeRules().isEmpty()) {
      throw new RefusalException(
          "Schema "
              + schema
              + " has rules that apply on writing ("
              + String.join(", ", schema.writeRules())
              + "), which order-producer cannot run; use a client that can.");
    }
    return schema;
  }

  private SchemaWriter ofFile(SchemaFile file, String topic, WireFormat.Part part) {
    SchemaText text = file.text();
    if (registry == null && text.type() == SchemaText.Type.JSON) {
      return new SchemaWriter(file.toString(), text, part, flags, SchemaWriter.Framing.PLAIN_JSON);
    }
    if (flags.dryRun()) {
      return new SchemaWriter(file.toString(), text, part, flags, SchemaWriter.Framing.AS_PRINTED);
    }
    Registry registry = registry(part);
    SchemaWriter writer =
        new SchemaWriter(file.toString(), text, part, flags, SchemaWriter.Framing.WIRE_FORMAT);
    String subject = subject(topic, part, writer.recordName());
    Optional<RegisteredSchema> found = file.in(registry, subject, false);
    if (found.isPresent()) {
      writer.registeredAs(withoutRules(found.get()));
      return announced(writer, topic, part);
    }
    if (!flags.register()) {
      throw new RefusalException(
          "%s is no version of the subject %s; add --register-schema to register it, or leave out %s to use the latest version."
              .formatted(file, subject, part.flag()));
    }
    // A new version inherits the rules of the one before.
    registry.version(subject, "latest").ifPresent(SchemaChooser::withoutRules);
    registrations.add(new Registration(file, subject, writer));
    return writer;
  }

  private SchemaWriter announced(SchemaWriter writer, String topic, WireFormat.Part part) {
    notes.note(
        "Schema of the %ss in %s: %s.".formatted(part, topic, writer.registered().orElseThrow()));
    return writer;
  }

  boolean hasFilesToRegister() {
    return !registrations.isEmpty();
  }

  void planRegistrations() {
    for (Registration due : registrations) {
      due.file().requireCompatible(requireNonNull(registry), due.subject());
      notes.note("Would register " + due.file() + " under " + due.subject() + ".");
    }
  }

  void registerFiles() {
    for (Registration due : registrations) {
      RegisteredSchema schema =
          withoutRules(due.file().in(requireNonNull(registry), due.subject(), true).orElseThrow());
      due.writer().registeredAs(schema);
      notes.note("Registered " + due.file() + " as " + schema + ".");
    }
    registrations.clear();
  }
}
