package dev.orderproducer.schema;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.schema.registry.RegisteredSchema;
import dev.orderproducer.schema.registry.Registry;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Knows a registry's schemas by what they say, since an id means something in one registry only.
 * Checkpoints and dumps store fingerprints, so what goes into one must never change.
 */
final class Fingerprints {
  private static final int BYTES = 16;

  private final Registry registry;
  private final Map<List<Object>, RegisteredSchema> fetched = new HashMap<>();
  private final Map<List<Object>, Optional<String>> byId = new HashMap<>();
  private final Map<List<Object>, Optional<Integer>> found = new HashMap<>();

  Fingerprints(Registry registry) {
    this.registry = registry;
  }

  static String of(Codec codec) {
    return digest(codec.structure());
  }

  private static String digest(Object json) {
    return HexFormat.of().formatHex(DigestUtils.sha256(Json.toBytes(sorted(json))), 0, BYTES);
  }

  /** Sorts the names, and gives numbers one spelling. */
  private static @Nullable Object sorted(@Nullable Object json) {
    return Json.sorted(
        json,
        number -> new JsonNumber(new BigDecimal(number.text()).stripTrailingZeros().toString()));
  }

  boolean knows(UUID guid) {
    return byId.computeIfAbsent(List.of(guid), unused -> registry.byGuid(guid).map(this::of))
        .isPresent();
  }

  /** Spares the question for its id, which a login or a registry may refuse. */
  void remember(RegisteredSchema schema) {
    fetched.put(List.of(schema.id(), String.valueOf(schema.subject())), schema);
  }

  /** Empty if the registry has no such id. */
  Optional<String> ofId(int id, String subject) {
    return byId.computeIfAbsent(
        List.of(id, subject), unused -> schemaOf(id, subject).map(this::of));
  }

  private Optional<RegisteredSchema> schemaOf(int id, String subject) {
    return Optional.ofNullable(fetched.get(List.of(id, subject)))
        .or(() -> registry.byId(id, subject));
  }

  /**
   * Whether this is the fingerprint of a JSON Schema's text when it is read as Avro, as that of a
   * plain string can be. Some checkpoints of version 4 have such a fingerprint.
   */
  boolean isOfJsonSchemaReadAsAvro(int id, String subject, String fingerprint) {
    Optional<SchemaText> asAvro =
        schemaOf(id, subject)
            .filter(schema -> schema.type() == SchemaText.Type.JSON)
            .map(schema -> new SchemaText(SchemaText.Type.AVRO, schema.text(), Map.of()));
    try {
      return asAvro.filter(text -> of(Codecs.of(subject, text)).equals(fingerprint)).isPresent();
    } catch (RefusalException notAvro) {
      return false;
    }
  }

  private String of(RegisteredSchema schema) {
    return of(codecOf(schema));
  }

  private Codec codecOf(RegisteredSchema schema) {
    return Codecs.of(schema.toString(), registry.withReferences(schema));
  }

  /** The id of a subject's version that has this fingerprint. A record's own id comes first. */
  Optional<Integer> idIn(String subject, String fingerprint, int own) {
    return found.computeIfAbsent(
        List.of(subject, fingerprint, own),
        unused ->
            own > 0
                    && registry.isVersionOf(subject, own)
                    && ofId(own, subject).filter(fingerprint::equals).isPresent()
                ? Optional.of(own)
                : registry
                    .newestFirst(subject)
                    .filter(schema -> isReadableAs(schema, fingerprint))
                    .findFirst()
                    .map(RegisteredSchema::id));
  }

  /**
   * The subject's version that says the same as a schema which the registry does not find by its
   * text. Its own normalising will not do: Apicurio's ignores the sequence of Avro's fields.
   */
  Optional<RegisteredSchema> sameAs(String subject, RegisteredSchema wanted) {
    Codec codec = codecOf(wanted);
    String fingerprint = of(codec);
    String declarations = digest(codec.declarations());
    return registry
        .newestFirst(subject)
        .filter(schema -> isReadableAs(schema, fingerprint))
        .filter(schema -> digest(codecOf(schema).declarations()).equals(declarations))
        .flatMap(schema -> registry.version(subject, String.valueOf(schema.version())).stream())
        .findFirst();
  }

  /** A version that cannot be parsed has no fingerprint, and so is not the one that is sought. */
  private boolean isReadableAs(RegisteredSchema schema, String fingerprint) {
    try {
      return byId.computeIfAbsent(
              List.of(schema.id(), String.valueOf(schema.subject())),
              unused -> Optional.of(of(schema)))
          .filter(fingerprint::equals)
          .isPresent();
    } catch (RefusalException e) {
      return false;
    }
  }
}
