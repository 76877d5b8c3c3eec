package dev.orderproducer.schema.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.ExtensionRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The proto2 extensions that a file and its imports declare. Each counts as a field of its message.
 */
final class Extensions {
  private final ExtensionRegistry registry = ExtensionRegistry.newInstance();
  private final Map<Descriptor, List<FieldDescriptor>> fields = new HashMap<>();
  private final Set<FileDescriptor> seen = new HashSet<>();

  Extensions(FileDescriptor file) {
    addAll(file);
  }

  private void addAll(FileDescriptor file) {
    if (seen.add(file)) {
      file.getDependencies().forEach(this::addAll);
      file.getExtensions().forEach(this::add);
      file.getMessageTypes().forEach(this::addAll);
    }
  }

  private void addAll(Descriptor message) {
    message.getExtensions().forEach(this::add);
    message.getNestedTypes().forEach(this::addAll);
  }

  private void add(FieldDescriptor extension) {
    fieldsOf(extension.getContainingType()).add(extension);
    if (extension.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
      registry.add(extension, DynamicMessage.getDefaultInstance(extension.getMessageType()));
    } else {
      registry.add(extension);
    }
  }

  ExtensionRegistry registry() {
    return registry;
  }

  /** Its own fields, and then its extensions. */
  List<FieldDescriptor> fieldsOf(Descriptor message) {
    return fields.computeIfAbsent(message, own -> new ArrayList<>(own.getFields()));
  }

  /** Protobuf's JSON puts an extension's full name in brackets. */
  static String nameOf(FieldDescriptor field) {
    return field.isExtension() ? "[" + field.getFullName() + "]" : field.getName();
  }
}
