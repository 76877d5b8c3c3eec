package dev.orderproducer.schema.protobuf;

import com.google.protobuf.Descriptors.FieldDescriptor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a writer needs to know of a field. A descriptor works most of it out anew at each call.
 *
 * @param index where its value stands among those of its message
 * @param zero the value that is left out since it cannot be told from unset, if there is one
 */
record WireField(
    FieldDescriptor descriptor,
    int index,
    FieldDescriptor.Type type,
    int tag,
    boolean isNullable,
    @Nullable Object zero) {
  private static final int WIRE_TYPE_BITS = 3;

  /** The fields of a message, in the sequence of their numbers. */
  static List<WireField> sorted(List<FieldDescriptor> fields) {
    return fields.stream().sorted().map(field -> of(field, fields.indexOf(field))).toList();
  }

  private static WireField of(FieldDescriptor field, int index) {
    boolean keepsZero =
        field.hasPresence()
            || field.isRepeated()
            || field.getContainingType().getOptions().getMapEntry();
    return new WireField(
        field,
        index,
        field.getType(),
        (field.getNumber() << WIRE_TYPE_BITS) | field.getLiteType().getWireType(),
        ProtobufTypes.isNullable(field),
        keepsZero ? null : field.getDefaultValue());
  }
}
