package dev.orderproducer.schema.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.schema.SchemaText;
import dev.orderproducer.wording.Quoted;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The registry's REST calls. Only {@link #register} changes anything. */
public final class Registry {
  private static final int MAX_REFERENCES = 1000;

  public final RegistrySettings settings;
  private final RegistryHttp http;
  private final Map<String, List<Long>> versionsBySubject = new HashMap<>();
  private final Map<String, Map<Integer, Boolean>> idsBySubject = new HashMap<>();
  private final Set<String> listed = new HashSet<>();

  public Registry(RegistrySettings settings, Duration timeout, StopSignal stop, Notes notes) {
    this.settings = settings;
    this.http = new RegistryHttp(settings, timeout, stop, notes);
  }

  /** Empty if the login lacks a right that the question needs. */
  public static <T> Optional<T> ifAllowed(Supplier<T> question) {
    try {
      return Optional.of(question.get());
    } catch (FailureException e) {
      if (!(e.getCause() instanceof RegistryHttp.DeniedException)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** The version is a number, or {@code latest}. */
  public Optional<RegisteredSchema> version(String subject, String version) {
    return found(http.ask(path(subject) + "/versions/" + version, null))
        .map(reply -> schema(reply.object(), 0, subject));
  }

  /** A version that was soft-deleted still has records, and serves as a reference. */
  public Optional<RegisteredSchema> evenDeleted(String subject, long version) {
    return version(subject, version < 0 ? "latest" : version + "?deleted=true");
  }

  /** An id means something only in one context, which the subject helps to find. */
  public Optional<RegisteredSchema> byId(int id, String subject) {
    return found(http.ask("/schemas/ids/" + id + "?subject=" + encoded(subject), null))
        .map(RegistryHttp.Reply::object)
        .map(
            json ->
                schema(
                    json,
                    id,
                    json.text("subject").isPresent() || json.objects("references").isEmpty()
                        ? subject
                        : subjectsIn(http.tryAsking(usesOf(id, subject), null))
                            .findFirst()
                            .orElse(subject)));
  }

  /** The subjects that have a schema as a version. Empty if the registry answers with an error. */
  public Optional<List<String>> subjectsIfKnown(int id, String near) {
    return Optional.of(http.askOnce(usesOf(id, near), null))
        .filter(reply -> reply.body() instanceof List)
        .map(reply -> subjectsIn(reply).toList());
  }

  private static String usesOf(int id, String near) {
    return "/schemas/ids/" + id + "/versions?deleted=true&subject=" + encoded(near);
  }

  private static Stream<String> subjectsIn(RegistryHttp.Reply uses) {
    return (uses.body() instanceof List<?> items ? items : List.of())
        .stream()
            .flatMap(
                use ->
                    use instanceof JsonObject named
                        ? named.text("subject").stream()
                        : Stream.empty());
  }

  /** Empty also where the registry knows nothing of GUIDs. */
  public Optional<RegisteredSchema> byGuid(UUID guid) {
    return Optional.of(http.tryAsking("/schemas/guids/" + guid, null))
        .filter(reply -> reply.status() == 200)
        .map(reply -> schema(reply.object(), -1, ""));
  }

  /**
   * Whether an id is that of one of a subject's versions, deleted or not, as they were when first
   * asked for.
   */
  public boolean isVersionOf(String subject, int id) {
    Map<Integer, Boolean> known = idsBySubject.computeIfAbsent(subject, unused -> new HashMap<>());
    int versions = versions(subject).size();
    // Binary keys may look like any number of ids, so after as many as there are versions, those
    // are asked for.
    if (!known.containsKey(id) && known.size() >= versions) {
      if (listed.add(subject)) {
        newestFirst(subject).forEach(schema -> known.put(schema.id(), true));
      }
      return known.containsKey(id);
    }
    return known.computeIfAbsent(
        id,
        unused ->
            found(http.ask(usesOf(id, subject), null)).stream()
                .flatMap(Registry::subjectsIn)
                .map(Registry::withoutContext)
                .anyMatch(withoutContext(subject)::equals));
  }

  private static String withoutContext(String subject) {
    return subject.replaceFirst("^:\\.[^:]*:", "");
  }

  /** Returns a context such as {@code :.eu:}, or empty text for the default one. */
  public static String context(String subject) {
    return subject
        .substring(0, subject.length() - withoutContext(subject).length())
        .replace(":.:", "");
  }

  /** Each version is fetched when the stream gets to it. */
  public Stream<RegisteredSchema> newestFirst(String subject) {
    return versions(subject).stream()
        .sorted(Comparator.reverseOrder())
        .flatMap(number -> evenDeleted(subject, number).stream());
  }

  private List<Long> versions(String subject) {
    return versionsBySubject.computeIfAbsent(
        subject,
        unused ->
            items(path(subject) + "/versions?deleted=true").stream()
                .filter(JsonNumber.class::isInstance)
                .map(number -> Long.valueOf(((JsonNumber) number).text()))
                .toList());
  }

  private List<?> items(String path) {
    return found(http.ask(path, null)).map(RegistryHttp.Reply::body).orElse(null)
            instanceof List<?> items
        ? items
        : List.of();
  }

  /** The subject's version that has this text. Apicurio's answer leaves out the schema's type. */
  public Optional<RegisteredSchema> find(
      String subject,
      SchemaText.Type type,
      String text,
      List<RegisteredSchema.Reference> references) {
    return found(http.ask(path(subject) + normalizing(), body(type, text, references)))
        .map(reply -> schema(reply.object(), 0, subject, type));
  }

  public RegisteredSchema register(
      String subject,
      SchemaText.Type type,
      String text,
      List<RegisteredSchema.Reference> references) {
    RegistryHttp.Reply reply =
        http.ask(path(subject) + "/versions" + normalizing(), body(type, text, references));
    if (reply.status() != 200) {
      throw new RefusalException(
          "The registry does not take the schema for "
              + subject
              + (reply.status() == 409 ? ", as it is incompatible with an earlier version" : "")
              + reply.message()
              + ".");
    }
    return find(subject, type, text, references)
        .orElseThrow(
            () ->
                http.failure(
                    "took the schema for " + subject + ", but does not find it; run again"));
  }

  /** What a registry's check says of a schema that is to be registered. */
  public enum Compatibility {
    COMPATIBLE,
    INCOMPATIBLE,
    UNKNOWN
  }

  /**
   * Asks what {@link #register} would answer, and changes nothing. Apicurio's check drops a
   * schema's references, and applies a level where none is set. So a no counts only without
   * references, and under a level.
   */
  public Compatibility compatibility(
      String subject,
      SchemaText.Type type,
      String text,
      List<RegisteredSchema.Reference> references) {
    String path = "/compatibility" + path(subject) + "/versions";
    JsonObject body = body(type, text, references);
    // Only this call heeds a transitive level, but not every registry has it.
    RegistryHttp.Reply all = http.askOnce(path, body);
    RegistryHttp.Reply reply = all.isRegistrys() ? all : http.askOnce(path + "/latest", body);
    Object compatible = reply.object().get("is_compatible");
    boolean isFirstVersion = reply.status() == 404 && reply.isRegistrys();
    if (isFirstVersion || Boolean.TRUE.equals(compatible)) {
      return Compatibility.COMPATIBLE;
    }
    return Boolean.FALSE.equals(compatible)
            && references.isEmpty()
            && (hasLevel("/config/" + encoded(subject)) || hasLevel("/config"))
        ? Compatibility.INCOMPATIBLE
        : Compatibility.UNKNOWN;
  }

  private boolean hasLevel(String configPath) {
    return http.askOnce(configPath, null)
        .object()
        .text("compatibilityLevel")
        .filter(level -> !level.equals("NONE"))
        .isPresent();
  }

  /** The schema's text with that of everything that it refers to. */
  public SchemaText withReferences(RegisteredSchema schema) {
    Map<String, String> texts = new LinkedHashMap<>();
    addReferences(schema, texts, new HashSet<>());
    return new SchemaText(schema.type(), schema.text(), texts);
  }

  private void addReferences(
      RegisteredSchema schema, Map<String, String> texts, Set<RegisteredSchema.Reference> seen) {
    for (RegisteredSchema.Reference reference : schema.references()) {
      if (seen.size() > MAX_REFERENCES) {
        throw new RefusalException("The schema has more than 1,000 references.");
      }
      if (seen.add(reference)) {
        RegisteredSchema needed =
            evenDeleted(reference.subject(), reference.version())
                // A registry that lacks it there offers a namesake from any other context.
                .filter(
                    found ->
                        context(String.valueOf(found.subject()))
                                .equals(context(reference.subject()))
                            || settings.urls.get(0).contains("/contexts/"))
                .orElseThrow(
                    () ->
                        http.failure(
                            "lacks "
                                + reference.subject()
                                + " version "
                                + reference.version()
                                + ", which schema "
                                + schema
                                + " refers to"));
        addReferences(needed, texts, seen);
        texts.put(reference.name(), needed.text());
      }
    }
  }

  private Optional<RegistryHttp.Reply> found(RegistryHttp.Reply reply) {
    if (reply.status() == 422) {
      throw new RefusalException(
          "The registry finds the schema or its version invalid" + reply.message() + ".");
    }
    if (reply.status() != 200 && reply.status() != 404) {
      throw http.failure("fails with HTTP " + reply.status() + reply.message());
    }
    return Optional.of(reply).filter(unused -> reply.status() == 200);
  }

  private String normalizing() {
    return settings.normalizes() ? "?normalize=true" : "";
  }

  private static String path(String subject) {
    return "/subjects/" + encoded(subject);
  }

  private static String encoded(String subject) {
    return URLEncoder.encode(subject, UTF_8).replace("+", "%20");
  }

  private static JsonObject body(
      SchemaText.Type type, String text, List<RegisteredSchema.Reference> references) {
    return new JsonObject()
        .with("schemaType", type.name())
        .with("schema", text)
        .with(
            "references",
            references.stream()
                .map(
                    reference ->
                        new JsonObject()
                            .with("name", reference.name())
                            .with("subject", reference.subject())
                            .with("version", reference.version()))
                .toList());
  }

  /** Where no type was asked for, a reply without one means Avro. */
  private RegisteredSchema schema(JsonObject json, int askedId, String askedSubject) {
    return schema(json, askedId, askedSubject, SchemaText.Type.AVRO);
  }

  /** If no id was asked for, {@code askedId} is 0 and the reply must give one. */
  private RegisteredSchema schema(
      JsonObject json, int askedId, String askedSubject, SchemaText.Type askedType) {
    String subject =
        json.text("subject")
            .filter(named -> !context(named).isEmpty() || context(askedSubject).isEmpty())
            .orElse(askedSubject);
    int id = askedId != 0 ? askedId : json.wholeNumber("id").orElse(0L).intValue();
    String type = json.text("schemaType").orElse(askedType.name());
    if (id == 0 || json.text("schema").isEmpty()) {
      throw http.notARegistry("other JSON");
    }
    if (!type.matches("AVRO|JSON|PROTOBUF")) {
      throw new RefusalException(
          "Schema "
              + id
              + " is of the type "
              + Quoted.of(type)
              + "; only Avro, JSON Schema and Protobuf can be used.");
    }
    List<String> rules =
        Stream.of("domainRules", "encodingRules")
            .flatMap(kind -> json.object("ruleSet").objects(kind).stream())
            .filter(
                rule ->
                    rule.text("mode").orElse("").startsWith("WRITE")
                        && !Boolean.TRUE.equals(rule.get("disabled")))
            .map(rule -> rule.text("type").orElse("unnamed"))
            .toList();
    return new RegisteredSchema(
        askedId == 0 ? subject : null,
        askedId == 0 ? json.wholeNumber("version").map(Long::intValue).orElse(null) : null,
        id,
        SchemaText.Type.valueOf(type),
        json.text("schema").orElseThrow(),
        json.objects("references").stream()
            .map(
                reference ->
                    new RegisteredSchema.Reference(
                        reference.text("name").orElse(""),
                        reference
                            .text("subject")
                            .map(own -> own.startsWith(":.") ? own : context(subject) + own)
                            .orElse(""),
                        reference.wholeNumber("version").orElse(-1L).intValue()))
            .toList(),
        rules);
  }
}
