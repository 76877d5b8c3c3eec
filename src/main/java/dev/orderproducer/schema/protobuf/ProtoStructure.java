package dev.orderproducer.schema.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import dev.orderproducer.json.JsonObject;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A file's messages and the types that they use, by their full names, for a fingerprint. */
final class ProtoStructure {
  /** The standard types are known by their names, however their files grow. */
  private static final String STANDARD = "(google\\.(protobuf|type)|confluent)\\..*";

  final JsonObject json = new JsonObject();
  private final Set<String> seen = new HashSet<>();

  ProtoStructure(FileDescriptor file) {
    json.with("", indexed(file.getMessageTypes()));
  }

  /**
   * Adds what a fingerprint leaves out: the enums, extensions and JSON names of the file, and all
   * that its imports declare. Another file may use any of it.
   */
  JsonObject withAllDeclaredIn(FileDescriptor file) {
    if (seen.add("file " + file.getName()) && !(file.getPackage() + ".").matches(STANDARD)) {
      declare(file.getMessageTypes(), file.getEnumTypes(), file.getExtensions());
      file.getDependencies().forEach(this::withAllDeclaredIn);
    }
    return json;
  }

  private void declare(
      List<Descriptor> messages, List<EnumDescriptor> enums, List<FieldDescriptor> extensions) {
    enums.forEach(type -> json.with(type.getFullName(), symbols(type)));
    for (FieldDescriptor extension : extensions) {
      json.with(
          extension.getFullName(),
          List.of(
              extension.getContainingType().getFullName(),
              String.valueOf(extension.getNumber()),
              field(extension)));
    }
    for (Descriptor message : messages) {
      if (!message.getName().startsWith(ProtoFiles.MAP_ENTRY)) {
        message(message);
        message.getFields().forEach(field -> json.with(field.getFullName(), field.getJsonName()));
        declare(message.getNestedTypes(), message.getEnumTypes(), message.getExtensions());
      }
    }
  }

  /**
   * Records refer to a message by its position, so the sequence is kept. The entries that stand for
   * a map are not counted.
   */
  private List<String> indexed(List<Descriptor> messages) {
    return messages.stream()
        .filter(message -> !message.getName().startsWith(ProtoFiles.MAP_ENTRY))
        .map(this::message)
        .toList();
  }

  private String message(Descriptor message) {
    if (seen.add(message.getFullName()) && !message.getFullName().matches(STANDARD)) {
      JsonObject fields = new JsonObject().with("", indexed(message.getNestedTypes()));
      message
          .getFields()
          .forEach(field -> fields.with(String.valueOf(field.getNumber()), field(field)));
      json.with(message.getFullName(), fields);
    }
    return message.getFullName();
  }

  private List<Object> field(FieldDescriptor field) {
    JsonObject params = new JsonObject();
    field
        .getOptions()
        .getUninterpretedOptionList()
        .forEach(option -> params.with(option.getIdentifierValue(), option.getAggregateValue()));
    String label =
        field.isRepeated()
            ? "repeated"
            : field.isRequired() ? "required" : field.hasPresence() ? "optional" : "";
    return List.of(
        field.getName(),
        label,
        field.getRealContainingOneof() == null ? "" : field.getRealContainingOneof().getName(),
        type(field),
        params);
  }

  private Object type(FieldDescriptor field) {
    if (field.isMapField()) {
      return field.getMessageType().getFields().stream().map(this::type).toList();
    }
    if (field.getType() == FieldDescriptor.Type.ENUM) {
      return symbols(field.getEnumType());
    }
    return field.getType() == FieldDescriptor.Type.MESSAGE
        ? message(field.getMessageType())
        : field.getType().name();
  }

  private static List<String> symbols(EnumDescriptor type) {
    return type.getValues().stream()
        .map(symbol -> symbol.getName() + "=" + symbol.getNumber())
        .toList();
  }
}
