package dev.orderproducer.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.schema.avro.AvroCodec;
import dev.orderproducer.schema.avro.AvroNames;
import dev.orderproducer.schema.jsonschema.Documents;
import dev.orderproducer.schema.protobuf.ProtoFiles;
import dev.orderproducer.schema.registry.RegisteredSchema;
import dev.orderproducer.schema.registry.Registry;
import dev.orderproducer.wording.Quoted;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** A schema file and the files that it refers to, none of which may lie outside its folder. */
final class SchemaFile {
  private static final int MAX_BYTES = 8 * 1024 * 1024;

  /** One file, and those that it needs by the names that it calls them. */
  private record Source(String text, Map<String, Path> needs) {}

  private final SchemaText.Type type;
  private final String name;
  private final Path root;
  private final Path folder;
  private final Map<Path, Source> sources = new HashMap<>();
  private final Map<String, String> references = new LinkedHashMap<>();

  private SchemaFile(String name, SchemaText.Type type, Path root, Path folder) {
    this.name = name;
    this.type = type;
    this.root = root;
    this.folder = folder;
  }

  static SchemaFile open(SchemaName.LocalFile file) {
    String name = file.path().toString();
    try {
      Path root = file.path().toRealPath();
      String text = read(root);
      SchemaText.Type type =
          file.type() == SchemaText.Type.JSON && AvroNames.isAvro(Documents.parse(text))
              ? SchemaText.Type.AVRO
              : file.type();
      Path parent = requireNonNull(root.getParent());
      SchemaFile schema =
          new SchemaFile(
              name,
              type,
              root,
              type == SchemaText.Type.PROTOBUF ? ProtoFiles.importRoot(parent, text) : parent);
      schema.load(root);
      return schema;
    } catch (NoSuchFileException e) {
      throw new RefusalException(
          name
              + ": no such file; check the path, or for a subject of this name write "
              + name
              + ":latest.");
    } catch (IOException | RuntimeException e) {
      throw Codecs.unusable(name, e);
    }
  }

  private Source load(Path file) throws IOException {
    Source source = sources.get(file);
    if (source == null) {
      source =
          new Source(
              type == SchemaText.Type.JSON
                  ? Documents.selfContained(read(file), String.valueOf(file.getFileName()))
                  : read(file),
              new LinkedHashMap<>());
      sources.put(file, source);
      for (String wanted : namesIn(source.text())) {
        Optional<Path> found =
            type == SchemaText.Type.AVRO ? definitionOf(wanted) : fileAt(wanted, file);
        if (found.isPresent() && !(type == SchemaText.Type.JSON && found.get().equals(file))) {
          source.needs().put(wanted, found.get());
          references.put(
              type == SchemaText.Type.JSON
                  ? folder.relativize(found.get()).toString().replace('\\', '/')
                  : wanted,
              load(found.get()).text());
        }
      }
    }
    return source;
  }

  private static String read(Path file) throws IOException {
    if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
      throw new BadSchemaException(file.getFileName() + " is not a file of at most 8 MB");
    }
    try {
      return Files.readString(file).replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new BadSchemaException(file.getFileName() + " is not UTF-8 text");
    }
  }

  private List<String> namesIn(String text) {
    return switch (type) {
      case AVRO -> new AvroNames(text).undefined();
      case JSON -> Documents.referencesIn(text);
      case PROTOBUF -> ProtoFiles.ownImports(text);
    };
  }

  private Optional<Path> definitionOf(String fullName) throws IOException {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> siblings =
        Files.newDirectoryStream(folder, "*.{avsc," + FilenameUtils.getExtension(name) + "}")) {
      for (Path sibling : siblings) {
        // Data may have the same ending, so what is no text is just not the schema.
        if (isInFolder(sibling)
            && Files.size(sibling) <= MAX_BYTES
            && new AvroNames(
                    new String(Files.readAllBytes(sibling), UTF_8).replaceFirst("^\uFEFF", ""))
                .isSchemaOf(fullName)) {
          found.add(sibling);
        }
      }
    }
    if (found.size() > 1) {
      throw new BadSchemaException(
          "several files in its folder define "
              + fullName
              + ": "
              + Quoted.list(
                  found.stream()
                      .map(file -> String.valueOf(file.getFileName()))
                      .sorted()
                      .toList()));
    }
    return found.stream().findFirst();
  }

  /**
   * An import may be spelled from a root above the folder. What is not found, the format reports.
   */
  private Optional<Path> fileAt(String wanted, Path from) throws IOException {
    for (Path base = from.getParent();
        base != null;
        base = type == SchemaText.Type.PROTOBUF ? base.getParent() : null) {
      Path file = base.resolve(wanted).normalize();
      if (isInFolder(file)) {
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }

  private boolean isInFolder(Path file) throws IOException {
    return file.startsWith(folder)
        && Files.isRegularFile(file)
        && file.toRealPath().startsWith(folder);
  }

  SchemaText text() {
    return new SchemaText(type, requireNonNull(sources.get(root)).text(), references);
  }

  /** Looks it up, and each file that it needs under the name that it is called by. */
  Optional<RegisteredSchema> in(Registry registry, String subject, boolean register) {
    return in(registry, subject, register, root, new HashMap<>());
  }

  /**
   * The registry can tell only once the files that this one needs are in it. And its answer says
   * nothing of names and defaults that break Avro's rules, which only some registries take.
   */
  Registry.Compatibility compatibility(Registry registry, String subject) {
    return references(registry, false, root, new HashMap<>())
        .map(needed -> registry.compatibility(subject, type, text().text(), needed))
        .filter(
            answer ->
                answer != Registry.Compatibility.COMPATIBLE
                    || type != SchemaText.Type.AVRO
                    || AvroCodec.keepsToTheSpecification(text()))
        .orElse(Registry.Compatibility.UNKNOWN);
  }

  /** Empty unless all that a file needs is registered. */
  private Optional<List<RegisteredSchema.Reference>> references(
      Registry registry,
      boolean register,
      Path file,
      Map<String, @Nullable Optional<RegisteredSchema>> known) {
    Map<String, Path> needs = requireNonNull(sources.get(file)).needs();
    List<RegisteredSchema.Reference> found = new ArrayList<>();
    needs.forEach(
        (called, other) ->
            in(registry, called, register, other, known)
                .ifPresent(
                    schema ->
                        found.add(
                            new RegisteredSchema.Reference(
                                called, called, requireNonNullElse(schema.version(), -1)))));
    return found.size() == needs.size() ? Optional.of(found) : Optional.empty();
  }

  private Optional<RegisteredSchema> in(
      Registry registry,
      String subject,
      boolean register,
      Path file,
      Map<String, @Nullable Optional<RegisteredSchema>> known) {
    if (known.containsKey(subject)) {
      return Optional.ofNullable(known.get(subject))
          .orElseThrow(
              () ->
                  Codecs.unusable(
                      name,
                      new BadSchemaException(
                          "its files refer to each other in a circle, which no registry takes")));
    }
    known.put(subject, null);
    String text = requireNonNull(sources.get(file)).text();
    Optional<RegisteredSchema> found =
        references(registry, register, file, known)
            .flatMap(
                needed ->
                    registry
                        .find(subject, type, text, needed)
                        .or(
                            () ->
                                new Fingerprints(registry)
                                    .sameAs(
                                        subject,
                                        new RegisteredSchema(
                                            null, null, 0, type, text, needed, List.of())))
                        .or(
                            () ->
                                register
                                    ? Optional.of(registry.register(subject, type, text, needed))
                                    : Optional.empty()));
    known.put(subject, found);
    return found;
  }

  @Override
  public String toString() {
    return name;
  }
}
