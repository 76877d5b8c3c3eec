package dev.orderproducer.schema;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.ledger.EarlierRuns;
import dev.orderproducer.ledger.SchemaUse;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.schema.registry.RegisteredSchema;
import dev.orderproducer.schema.registry.Registry;
import dev.orderproducer.settings.ClientSettings;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the schema of a topic's keys or values: by flag, by a load's checkpoint, or by default. */
public final class SchemaLookup {
  private static final Pattern REGISTRY_SERIALIZER =
      Pattern.compile(
          ".*(Kafka(Avro|JsonSchema|Protobuf)|(Avro|JsonSchema|Protobuf)Kafka)Serializer\\s*");

  public final SchemaFlags flags;
  private final ClientSettings settings;
  final @Nullable Registry registry;
  final @Nullable Fingerprints fingerprints;
  final Notes notes;

  public SchemaLookup(
      SchemaFlags flags, ClientSettings settings, @Nullable Registry registry, Notes notes) {
    this.flags = flags;
    this.settings = settings;
    this.registry = registry;
    this.fingerprints = registry == null ? null : new Fingerprints(registry);
    this.notes = notes;
  }

  public boolean hasRegistry() {
    return registry != null;
  }

  /** Whether any order could get a schema. */
  boolean isActive() {
    return Stream.of(WireFormat.Part.values())
        .map(flags::nameFor)
        .anyMatch(name -> name == null ? registry != null : !(name instanceof SchemaName.None));
  }

  /**
   * Whether the user has said that plain text is right, whatever the topic and the properties say.
   */
  boolean insistsOnPlainText(WireFormat.Part part) {
    return flags.nameFor(part) instanceof SchemaName.None;
  }

  /** Call it for a run that has plain keys or values to send, and does not insist on that. */
  public void requirePlainTextAllowed(WireFormat.Part part) {
    for (String name : registry == null ? settings.properties().keySet() : Set.<String>of()) {
      if (name.matches("(?i)sch\\w*.?reg\\w*.?\\w{0,4}") && !name.equals(ClientSettings.REGISTRY)) {
        throw RefusalException.provisional(
            "The setting "
                + name
                + " may be meant as "
                + ClientSettings.REGISTRY
                + ", and without that the orders would go out as plain text; mend or remove it.");
      }
    }
    if (namesRegistrySerializer(part)) {
      throw RefusalException.provisional(
          "The properties name a schema registry's %s.serializer, and plain text would stop the topic's readers. Give --registry to encode the orders, or %s none to send them as they are."
              .formatted(part, part.flag()));
    }
  }

  public static boolean isRegistrySerializer(String className) {
    return REGISTRY_SERIALIZER.matcher(className).matches();
  }

  private boolean namesRegistrySerializer(WireFormat.Part part) {
    // A dry run of a schema file asks no registry for the keys' schema.
    return isRegistrySerializer(settings.property(part + ".serializer").orElse(""))
        && (registry == null || asksRegistry());
  }

  /** Returns nothing for plain text. */
  Optional<ChosenSchema> choose(String topic, WireFormat.Part part, EarlierRuns earlier) {
    Optional<ChosenSchema> schema = find(topic, part, earlier);
    if (schema.filter(found -> found.framed() && !found.staysLocal()).isPresent()) {
      registry(part)
          .settings
          .refuseOtherWaysToWrite(part, flags.nameFor(part) != null || earlier.orders() > 0);
    }
    // An old version has the same bytes as the latest, and none of the rules that were added since.
    Optional<RegisteredSchema> registered = schema.map(ChosenSchema::registered);
    registered.ifPresent(own -> requireNoLaterRules(own, topic + "-" + part, registry(part)));
    registered.ifPresent(this::remember);
    return schema;
  }

  private void requireNoLaterRules(RegisteredSchema schema, String ofTopic, Registry registry) {
    Optional<List<String>> ownSubjects =
        schema.subject() != null
            ? Optional.of(List.of(schema.subject()))
            : registry.subjectsIfKnown(schema.id(), ofTopic);
    if (ownSubjects.isEmpty()) {
      notes.note(
          "The registry does not tell which subjects have schema "
              + schema
              + ", so only "
              + ofTopic
              + " is checked for rules that apply on writing.");
    }
    Set<String> subjects = new TreeSet<>(ownSubjects.orElse(List.of()));
    subjects.add(ofTopic);
    for (String subject : subjects) {
      Registry.ifAllowed(() -> registry.version(subject, "latest"))
          .ifPresentOrElse(
              latest -> latest.ifPresent(RegisteredSchema::requireNoWriteRules),
              () ->
                  notes.note(
                      "This login may not read "
                          + subject
                          + ", so it is not checked for rules that apply on writing."));
    }
  }

  private Optional<ChosenSchema> find(String topic, WireFormat.Part part, EarlierRuns earlier) {
    SchemaName name = flags.nameFor(part);
    if (part == WireFormat.Part.VALUE && flags.tombstones()) {
      return Optional.empty();
    }
    if (name instanceof SchemaName.LocalFile file) {
      return Optional.of(ofFile(SchemaFile.open(file), topic, part));
    }
    if (name instanceof SchemaName.None || (name == null && !asksRegistry())) {
      return Optional.empty();
    }
    Optional<SchemaUse> stored = earlier.schemas().latest(topic, part).filter(SchemaUse::framed);
    if (name != null && stored.filter(use -> keepsKeySchema(use, name)).isEmpty()) {
      return Optional.of(announced(chosen(named(name, topic, part), part), topic, part));
    }
    // A load that began plain stays so, unless --registry asks otherwise and must be refused.
    boolean staysPlain =
        earlier.topicIds().containsKey(topic)
            && !(part == WireFormat.Part.VALUE
                && (flags.registryNamed() || earlier.values() == EarlierRuns.Values.NOT_YET_SENT));
    Optional<ChosenSchema> schema =
        stored.isPresent() || staysPlain
            ? stored.map(
                use ->
                    earlier.values() == EarlierRuns.Values.FOLLOW_THEIR_SUBJECT
                            && part == WireFormat.Part.VALUE
                        ? successorOf(use)
                        : stored(use))
            : byDefault(topic, part).map(latest -> chosen(latest, part));
    return schema.map(found -> announced(found, topic, part));
  }

  /** A key has its schema's id among its bytes, so a later version would make it another key. */
  private static boolean keepsKeySchema(SchemaUse use, SchemaName name) {
    return use.part() == WireFormat.Part.KEY
        && name instanceof SchemaName.Subject subject
        && subject.isLatest()
        && subject.name().equals(use.subject());
  }

  /**
   * The schema that the properties pin, or else the latest version of the subject that was used.
   */
  private ChosenSchema successorOf(SchemaUse use) {
    return pinned(use.topic(), use.part())
        .or(
            () ->
                Optional.ofNullable(use.subject())
                    .flatMap(subject -> registry(use.part()).version(subject, "latest")))
        .map(latest -> chosen(latest, use.part()))
        .orElseGet(() -> stored(use));
  }

  private Optional<RegisteredSchema> pinned(String topic, WireFormat.Part part) {
    return (part == WireFormat.Part.VALUE
            ? settings.property("use.schema.id")
            : Optional.<String>empty())
        .filter(id -> id.matches("\\d{1,9}"))
        .map(id -> named(new SchemaName.Id(Integer.parseInt(id)), topic, part));
  }

  /** A dry run of a schema file does not, so that it works where the registry is out of reach. */
  boolean asksRegistry() {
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
                          + (subject.isLatest() ? "" : " with a version " + subject.version())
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
    Optional<RegisteredSchema> pinned = pinned(topic, part);
    if (pinned.isPresent()) {
      return pinned;
    }
    String subject = subject(topic, part, "");
    Optional<RegisteredSchema> latest = registry(part).version(subject, "latest");
    if (latest.isEmpty() && (namesRegistrySerializer(part) || (isValue && flags.registryNamed()))) {
      String aboutKeys =
          " That makes the keys plain too, so if they have a schema, add --key-schema %s-key."
              .formatted(topic);
      throw new RefusalException(
          "The registry has no subject %s, or hides it from this login. Name another with %s, register a file with %2$s FILE --register-schema, or send plain text with %2$s none.%3$s"
              .formatted(subject, part.flag(), isValue && flags.key() == null ? aboutKeys : ""));
    }
    if (latest.isEmpty() && isValue) {
      notes.note(
          "The registry has no subject "
              + subject
              + ", or hides it from this login, so the orders go out as plain text.");
    }
    return latest;
  }

  /** The record's name is empty unless a schema file has given it. */
  private String subject(String topic, WireFormat.Part part, String recordName) {
    String strategy =
        settings.property(part + ".subject.name.strategy").orElse("").replaceFirst(".*\\.", "");
    if (strategy.isEmpty() || strategy.equals("TopicNameStrategy")) {
      // The keys' subject lies in the values' context.
      return (flags.value() instanceof SchemaName.Subject named
              ? Registry.context(named.name())
              : "")
          + topic
          + "-"
          + part;
    }
    if (recordName.isEmpty() || !strategy.matches("(Topic)?RecordNameStrategy")) {
      throw new RefusalException(
          "With %s.subject.name.strategy=%s the topic does not tell the subject; name it with %s."
              .formatted(part, strategy, part.flag()));
    }
    return strategy.startsWith("Topic") ? topic + "-" + recordName : recordName;
  }

  /** The schema that an earlier run of the load used. */
  ChosenSchema stored(SchemaUse use) {
    int id = requireNonNull(use.id());
    Registry registry = registry(use.part());
    Optional<RegisteredSchema> schema =
        use.subject() == null
            ? Optional.empty()
            : registry.evenDeleted(use.subject(), requireNonNullElse(use.version(), -1));
    schema.ifPresent(this::remember);
    requireSameMeaning(use);
    return chosen(
        schema
            .or(
                () ->
                    registry
                        .byId(id, use.subjectOrDefault())
                        .filter(found -> use.subject() == null || use.fingerprint() != null))
            .filter(found -> found.id() == id)
            .orElseThrow(
                () ->
                    new RefusalException(
                        "The load was encoded with "
                            + use.describe()
                            + ", which this registry does not have; check --registry.")),
        use.part());
  }

  void requireSameMeaning(SchemaUse use) {
    String stored = use.fingerprint();
    if (stored != null
        && fingerprintOf(use).filter(now -> !now.equals(stored)).isPresent()
        && !requireNonNull(fingerprints)
            .isOfJsonSchemaReadAsAvro(requireNonNull(use.id()), use.subjectOrDefault(), stored)) {
      throw new RefusalException(
          "The load was encoded with "
              + use.describe()
              + ", but in this registry that id is another schema; rerun it with the registry that"
              + " it had.");
    }
  }

  void remember(RegisteredSchema schema) {
    requireNonNull(fingerprints).remember(schema);
  }

  Optional<String> fingerprintOf(SchemaUse use) {
    return fingerprints == null || use.id() == null
        ? Optional.empty()
        : fingerprints.ofId(use.id(), use.subjectOrDefault());
  }

  private ChosenSchema chosen(RegisteredSchema schema, WireFormat.Part part) {
    return new ChosenSchema(
        schema.toString(),
        registry(part).withReferences(schema.requireNoWriteRules()),
        true,
        schema,
        null);
  }

  private ChosenSchema ofFile(SchemaFile file, String topic, WireFormat.Part part) {
    boolean framed = registry != null || file.text().type() != SchemaText.Type.JSON;
    ChosenSchema local = new ChosenSchema(file.toString(), file.text(), framed, null, null);
    if (!framed || flags.dryRun()) {
      return local;
    }
    Registry registry = registry(part);
    String subject = subject(topic, part, new SchemaSerializer(local, part, flags).recordName());
    Optional<RegisteredSchema> found = file.in(registry, subject, false);
    if (found.isPresent()) {
      return announced(local.registeredAs(found.get().requireNoWriteRules()), topic, part);
    }
    if (!flags.register()) {
      boolean hasVersion =
          Registry.ifAllowed(() -> registry.version(subject, "latest").isPresent()).orElse(false);
      throw new RefusalException(
          "%s is no version of the subject %s; add --register-schema to register it%s."
              .formatted(
                  file,
                  subject,
                  hasVersion
                      ? ", or leave out " + part.flag() + " to use a version that it has"
                      : ""));
    }
    // A new version inherits the rules of the one before.
    registry.version(subject, "latest").ifPresent(RegisteredSchema::requireNoWriteRules);
    return new ChosenSchema(
        local.name(), local.text(), true, null, new Registration(registry, file, subject));
  }

  private ChosenSchema announced(ChosenSchema schema, String topic, WireFormat.Part part) {
    notes.note("Schema of the %ss in %s: %s.".formatted(part, topic, schema.registered()));
    return schema;
  }
}
