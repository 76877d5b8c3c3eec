package dev.orderproducer.schema.protobuf;

import static org.apache.kafka.common.resource.ResourceType.GROUP;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Absent;
import dev.orderproducer.schema.convert.FieldType.Binary;
import dev.orderproducer.schema.convert.FieldType.Decimal;
import dev.orderproducer.schema.convert.FieldType.Field;
import dev.orderproducer.schema.convert.FieldType.ListOf;
import dev.orderproducer.schema.convert.FieldType.MapOf;
import dev.orderproducer.schema.convert.FieldType.NullValue;
import dev.orderproducer.schema.convert.FieldType.Opaque;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.FieldType.Symbols;
import dev.orderproducer.schema.convert.FieldType.Union;
import dev.orderproducer.schema.convert.FieldType.Whole;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Messages as field types. A field that can tell unset from zero takes null for unset. */
final class ProtobufTypes {
  private final Map<Descriptor, Struct> structs = new HashMap<>();
  private final Extensions extensions;

  ProtobufTypes(Extensions extensions) {
    this.extensions = extensions;
  }

  FieldType of(Descriptor message) {
    WellKnown known = WellKnown.of(message);
    if (known != null) {
      return known.type;
    }
    if (WellKnown.isWrapper(message)) {
      return of(message.getFields().get(0));
    }
    Struct struct = structs.get(message);
    if (struct == null) {
      struct = new Struct(false);
      structs.put(message, struct);
      for (FieldDescriptor field : extensions.fieldsOf(message)) {
        struct.add(
            new Field(
                Extensions.nameOf(field),
                !field.isExtension() && isOthersJsonName(field)
                    ? new Opaque(of(field), "both a name and another field's json_name")
                    : of(field),
                field.isRequired() ? null : Absent.FIELD),
            field.isExtension() ? Extensions.nameOf(field) : field.getJsonName());
      }
    }
    return struct;
  }

  /** A Value holds JSON's null itself. */
  static boolean isNullable(FieldDescriptor field) {
    return field.hasPresence() && !field.isRequired() && !is(field, WellKnown.VALUE);
  }

  private static boolean isOthersJsonName(FieldDescriptor field) {
    return field.getContainingType().getFields().stream()
        .anyMatch(other -> !other.equals(field) && other.getJsonName().equals(field.getName()));
  }

  private static boolean is(FieldDescriptor field, WellKnown known) {
    return field.getType() == FieldDescriptor.Type.MESSAGE
        && WellKnown.of(field.getMessageType()) == known;
  }

  private FieldType of(FieldDescriptor field) {
    if (field.isMapField()) {
      List<FieldDescriptor> entry = field.getMessageType().getFields();
      return new MapOf(single(entry.get(0)), single(entry.get(1)));
    }
    if (field.isRepeated()) {
      return new ListOf(single(field));
    }
    return isNullable(field) ? Union.nullable(single(field)) : single(field);
  }

  private FieldType single(FieldDescriptor field) {
    return switch (field.getType()) {
      case BOOL -> Simple.BOOLEAN;
      case STRING -> Simple.STRING;
      case FLOAT -> Simple.FLOAT;
      case DOUBLE -> Simple.DOUBLE;
      case INT32, SINT32, SFIXED32 ->
          ProtoFiles.params(field, "connect.type").stream()
              .filter(type -> type.matches("int(8|16)"))
              .findFirst()
              .map(type -> new Whole(Integer.parseInt(type.substring(3)), true))
              .orElse(Whole.INT);
      case INT64, SINT64, SFIXED64 -> Whole.LONG;
      case UINT32, FIXED32 -> new Whole(Integer.SIZE, false);
      case UINT64, FIXED64 -> new Whole(Long.SIZE, false);
      case BYTES -> new Binary(-1);
      case ENUM -> symbols(field.getEnumType());
      case MESSAGE, GROUP ->
          is(field, WellKnown.DECIMAL)
              ? new Decimal(
                  ProtoFiles.param(field, "precision").stream()
                      .filter(digits -> digits > 0)
                      .findAny()
                      .orElse(Integer.MAX_VALUE),
                  ProtoFiles.param(field, "scale"))
              : of(field.getMessageType());
    };
  }

  private static FieldType symbols(EnumDescriptor type) {
    Symbols symbols =
        new Symbols(
            type.getValues().stream().map(EnumValueDescriptor::getName).toList(), !type.isClosed());
    return type.getFullName().equals("google.protobuf.NullValue")
        ? new NullValue(symbols)
        : symbols;
  }
}
