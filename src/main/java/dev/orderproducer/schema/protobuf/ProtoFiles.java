package dev.orderproducer.schema.protobuf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.DescriptorProtos;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileOptions;
import com.google.protobuf.DescriptorProtos.MessageOptions;
import com.google.protobuf.DescriptorProtos.UninterpretedOption;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.squareup.wire.Syntax;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.ProtoType;
import com.squareup.wire.schema.internal.parser.EnumElement;
import com.squareup.wire.schema.internal.parser.ExtendElement;
import com.squareup.wire.schema.internal.parser.ExtensionsElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.OneOfElement;
import com.squareup.wire.schema.internal.parser.OptionElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import com.squareup.wire.schema.internal.parser.TypeElement;
import dev.orderproducer.schema.BadSchemaException;
import dev.orderproducer.schema.SchemaText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kotlin.ranges.IntRange;
import org.jspecify.annotations.Nullable;

/**
 * The text of .proto files as descriptors. Wire parses, and protobuf-java links. Only what decides
 * the bytes is carried over, so options that a file imports need not be there.
 */
public final class ProtoFiles {
  private static final Pattern BUILT_IN =
      Pattern.compile("(google/protobuf|google/type|confluent)/[\\w/]+\\.proto");

  static final String MAP_ENTRY = "MapEntry_";

  /** This import holds only options, which decide no bytes. */
  private static final String NOT_NEEDED = "confluent/meta.proto";

  private final Map<String, String> references;
  private final Map<String, FileDescriptor> linked = new HashMap<>();
  private final Set<String> started = new HashSet<>();

  private ProtoFiles(Map<String, String> references) {
    this.references = references;
    linked.put("google/protobuf/descriptor.proto", DescriptorProtos.getDescriptor());
  }

  static FileDescriptor link(SchemaText schema) {
    return new ProtoFiles(schema.references()).link("schema.proto", schema.text());
  }

  /** The imports that a registry wants as references. */
  public static List<String> ownImports(String text) {
    return imports(parse("schema.proto", text)).stream()
        .filter(name -> !BUILT_IN.matcher(name).matches())
        .toList();
  }

  /**
   * The folder that a file's imports start from: above those that its package names, if it lies in
   * them.
   */
  public static Path importRoot(Path folder, String text) {
    String[] steps =
        requireNonNullElse(parse("schema.proto", text).getPackageName(), "").split("\\.");
    return folder.endsWith(String.join("/", steps))
        ? folder.resolve("../".repeat(steps.length)).normalize()
        : folder;
  }

  private static ProtoFileElement parse(String name, String text) {
    return ProtoParser.Companion.parse(Location.Companion.get(name), text);
  }

  private static List<String> imports(ProtoFileElement file) {
    return Stream.of(file.getPublicImports(), file.getImports(), file.getWeakImports())
        .flatMap(List::stream)
        .filter(name -> !name.equals(NOT_NEEDED))
        .distinct()
        .toList();
  }

  private FileDescriptor link(String name, String text) {
    ProtoFileElement file = parse(name, text);
    boolean proto3 = file.getSyntax() == Syntax.PROTO_3;
    FileDescriptorProto.Builder proto =
        FileDescriptorProto.newBuilder()
            .setName(name)
            .setSyntax(proto3 ? "proto3" : "proto2")
            .setOptions(FileOptions.newBuilder().setJavaStringCheckUtf8(true))
            .setPackage(requireNonNullElse(file.getPackageName(), ""));
    for (String imported : imports(file)) {
      if (file.getPublicImports().contains(imported)) {
        proto.addPublicDependency(proto.getDependencyCount());
      }
      proto.addDependency(imported);
    }
    addTypes(file.getTypes(), proto3, proto::addMessageType, proto::addEnumType);
    proto.addAllExtension(extensions(file.getExtendDeclarations()));
    try {
      return FileDescriptor.buildFrom(
          proto.build(), imports(file).stream().map(this::imported).toArray(FileDescriptor[]::new));
    } catch (DescriptorValidationException e) {
      throw BadSchemaException.of(e);
    }
  }

  private FileDescriptor imported(String name) {
    FileDescriptor file = linked.get(name);
    if (file == null) {
      if (!started.add(name)) {
        throw new BadSchemaException(name + " imports itself");
      }
      file = link(name, references.containsKey(name) ? references.get(name) : builtIn(name));
      linked.put(name, file);
    }
    return file;
  }

  private static String builtIn(String name) {
    try (InputStream in =
        BUILT_IN.matcher(name).matches()
            ? ProtoFiles.class.getResourceAsStream("/" + name)
            : null) {
      if (in == null) {
        throw new BadSchemaException("it imports " + name + ", which is not among its references");
      }
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void addTypes(
      List<TypeElement> types,
      boolean proto3,
      Consumer<DescriptorProto> messages,
      Consumer<EnumDescriptorProto> enums) {
    for (TypeElement type : types) {
      if (type instanceof MessageElement message) {
        messages.accept(message(message, proto3));
      } else if (type instanceof EnumElement symbols) {
        EnumDescriptorProto.Builder proto =
            EnumDescriptorProto.newBuilder().setName(symbols.getName());
        symbols
            .getConstants()
            .forEach(
                constant ->
                    proto
                        .addValueBuilder()
                        .setName(constant.getName())
                        .setNumber(constant.getTag()));
        enums.accept(proto.build());
      }
    }
  }

  private static DescriptorProto message(MessageElement message, boolean proto3) {
    if (!message.getGroups().isEmpty()
        || message.getOneOfs().stream().anyMatch(oneOf -> !oneOf.getGroups().isEmpty())) {
      throw new BadSchemaException(
          "message " + message.getName() + " has a group, which is not supported");
    }
    DescriptorProto.Builder proto = DescriptorProto.newBuilder().setName(message.getName());
    proto.getOptionsBuilder().setMapEntry(flag(message.getOptions(), "map_entry").orElse(false));
    addTypes(message.getNestedTypes(), proto3, proto::addNestedType, proto::addEnumType);
    proto.addAllExtension(extensions(message.getExtendDeclarations()));
    for (ExtensionsElement declared : message.getExtensions()) {
      for (Object numbers : declared.getValues()) {
        IntRange range =
            numbers instanceof Integer one ? new IntRange(one, one) : (IntRange) numbers;
        proto.addExtensionRangeBuilder().setStart(range.getFirst()).setEnd(range.getLast() + 1);
      }
    }
    List<FieldElement> fields = new ArrayList<>(message.getFields());
    Map<String, Integer> oneOfByField = new HashMap<>();
    for (OneOfElement oneOf : message.getOneOfs()) {
      fields.addAll(oneOf.getFields());
      oneOf
          .getFields()
          .forEach(field -> oneOfByField.put(field.getName(), proto.getOneofDeclCount()));
      proto.addOneofDeclBuilder().setName(oneOf.getName());
    }
    fields.sort(
        Comparator.comparing(
            FieldElement::getLocation,
            Comparator.comparingInt(Location::getLine).thenComparingInt(Location::getColumn)));
    for (FieldElement element : fields) {
      FieldDescriptorProto.Builder field = field(element, proto);
      Optional.ofNullable(element.getDefaultValue())
          .ifPresent(value -> keepParams(Map.of("key", "default", "value", value), field));
      Optional.ofNullable(element.getJsonName()).ifPresent(field::setJsonName);
      element.getOptions().stream()
          .filter(option -> option.getName().endsWith("field_meta"))
          .forEach(option -> keepParams(option, field));
      Optional.ofNullable(oneOfByField.get(element.getName())).ifPresent(field::setOneofIndex);
      if (proto3 && "OPTIONAL".equals(String.valueOf(element.getLabel()))) {
        field.setProto3Optional(true).setOneofIndex(proto.getOneofDeclCount());
        proto.addOneofDeclBuilder().setName("_" + element.getName());
      }
      proto.addField(field);
    }
    if (proto.getOptions().getMapEntry()
        && !proto.getFieldList().stream()
            .map(FieldDescriptorProto::getNumber)
            .toList()
            .equals(List.of(1, 2))) {
      throw new BadSchemaException(
          "the map entry " + message.getName() + " must have a key and then a value");
    }
    return proto.build();
  }

  private static FieldDescriptorProto.Builder field(
      FieldElement element, DescriptorProto.Builder message) {
    Matcher map = Pattern.compile("map<\\s*(\\S+)\\s*,\\s*(\\S+)\\s*>").matcher(element.getType());
    if (map.matches()) {
      String entry = MAP_ENTRY + element.getName();
      message
          .addNestedTypeBuilder()
          .setName(entry)
          .setOptions(MessageOptions.newBuilder().setMapEntry(true))
          .addField(field("key", 1, map.group(1)))
          .addField(field("value", 2, map.group(2)));
      return field(element.getName(), element.getTag(), entry)
          .setLabel(FieldDescriptorProto.Label.LABEL_REPEATED);
    }
    FieldDescriptorProto.Builder field =
        field(element.getName(), element.getTag(), element.getType());
    switch (String.valueOf(element.getLabel())) {
      case "REPEATED" -> field.setLabel(FieldDescriptorProto.Label.LABEL_REPEATED);
      case "REQUIRED" -> field.setLabel(FieldDescriptorProto.Label.LABEL_REQUIRED);
      case "OPTIONAL", "ONE_OF", "null" -> {}
      default ->
          throw new BadSchemaException("the label of " + element.getName() + " is not known");
    }
    flag(element.getOptions(), "packed")
        .ifPresent(packed -> field.getOptionsBuilder().setPacked(packed));
    return field;
  }

  /** Extensions of Protobuf's own messages define options, which are in no record. */
  private static List<FieldDescriptorProto> extensions(List<ExtendElement> declarations) {
    return declarations.stream()
        .filter(extend -> !extend.getName().matches("\\.?google\\.protobuf\\..*"))
        .flatMap(
            extend ->
                extend.getFields().stream()
                    .map(
                        element ->
                            field(element, DescriptorProto.newBuilder())
                                .setExtendee(extend.getName())
                                .build()))
        .toList();
  }

  private static Optional<Boolean> flag(List<OptionElement> options, String name) {
    return options.stream()
        .filter(option -> option.getName().equals(name))
        .map(option -> "true".equals(plain(option.getValue())))
        .findFirst();
  }

  private static String plain(@Nullable Object value) {
    return String.valueOf(
        value instanceof OptionElement.OptionPrimitive primitive ? primitive.getValue() : value);
  }

  /** Confluent's params, however they are nested, become options that {@link #param} finds. */
  private static void keepParams(Object node, FieldDescriptorProto.Builder field) {
    if (node instanceof Map<?, ?> entry && entry.containsKey("key")) {
      field
          .getOptionsBuilder()
          .addUninterpretedOptionBuilder()
          .setIdentifierValue(plain(entry.get("key")))
          .setAggregateValue(plain(entry.get("value")));
    } else if (node instanceof OptionElement option) {
      keepParams(option.getValue(), field);
    } else if (node instanceof Map<?, ?> parts) {
      keepParams(parts.values(), field);
    } else if (node instanceof Collection<?> items) {
      items.forEach(item -> keepParams(item, field));
    }
  }

  static List<String> params(FieldDescriptor field, String name) {
    return field.getOptions().getUninterpretedOptionList().stream()
        .filter(option -> option.getIdentifierValue().equals(name))
        .map(UninterpretedOption::getAggregateValue)
        .toList();
  }

  static OptionalInt param(FieldDescriptor field, String name) {
    List<String> given = params(field, name);
    if (given.size() > 1
        || !given.stream()
            .allMatch(text -> text.matches(name.equals("scale") ? "-?\\d{1,3}" : "\\d{1,9}"))) {
      throw new BadSchemaException(
          "the " + name + " of " + field.getName() + " is not one whole number");
    }
    return given.stream().mapToInt(Integer::parseInt).findFirst();
  }

  private static FieldDescriptorProto.Builder field(String name, int number, String type) {
    FieldDescriptorProto.Builder field =
        FieldDescriptorProto.newBuilder()
            .setName(name)
            .setNumber(number)
            .setLabel(FieldDescriptorProto.Label.LABEL_OPTIONAL);
    return ProtoType.Companion.get(type).isScalar()
        ? field.setType(FieldDescriptorProto.Type.valueOf("TYPE_" + type.toUpperCase(Locale.ROOT)))
        : field.setTypeName(type);
  }
}
