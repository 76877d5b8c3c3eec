package dev.orderproducer.schema.protobuf;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.DynamicMessage;
import dev.orderproducer.schema.Codec;
import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.Converter;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Absent;
import dev.orderproducer.schema.convert.FieldType.Chosen;
import dev.orderproducer.schema.convert.FieldType.FieldValues;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Typed values to one message's bytes. */
final class ProtobufWriter implements Codec.Writer {
  private final Descriptor descriptor;
  private final FieldType type;
  private final byte[] indexes;

  ProtobufWriter(Descriptor descriptor, FieldType type) {
    this.descriptor = descriptor;
    this.type = type;
    this.indexes = MessageIndexes.of(descriptor);
  }

  @Override
  public FieldType type() {
    return type;
  }

  @Override
  public String name() {
    return descriptor.getFullName();
  }

  @Override
  public byte[] write(byte[] prefix, @Nullable Object value) throws ConversionException {
    byte[] message = message(descriptor, requireNonNull(value), 0).toByteArray();
    return ByteBuffer.allocate(prefix.length + indexes.length + message.length)
        .put(prefix)
        .put(indexes)
        .put(message)
        .array();
  }

  private static DynamicMessage message(Descriptor descriptor, Object value, int depth)
      throws ConversionException {
    if (depth > Converter.MAX_DEPTH) {
      throw new ConversionException(
          "it nests deeper than the 100 messages that Protobuf's readers take; flatten it");
    }
    DynamicMessage.Builder message = DynamicMessage.newBuilder(descriptor);
    WellKnown known = WellKnown.of(descriptor);
    List<?> values =
        known != null
            ? known.toFields(value)
            : value instanceof FieldValues struct
                ? struct.values()
                : value instanceof Map.Entry<?, ?> entry
                    ? List.of(entry.getKey(), entry.getValue())
                    : List.of(value);
    for (FieldDescriptor field : descriptor.getFields()) {
      try {
        Object given = values.get(field.getIndex());
        boolean optional = value instanceof FieldValues && ProtobufTypes.isNullable(field);
        set(
            message,
            field,
            optional && given instanceof Chosen chosen ? chosen.value() : given,
            depth + 1);
      } catch (ConversionException e) {
        throw known == null && value instanceof FieldValues ? e.in(field.getName()) : e;
      }
    }
    return message.buildPartial();
  }

  private static void set(
      DynamicMessage.Builder message, FieldDescriptor field, @Nullable Object value, int depth)
      throws ConversionException {
    if (value == null || value == Absent.FIELD) {
      return;
    }
    OneofDescriptor oneOf = field.getRealContainingOneof();
    if (oneOf != null && message.hasOneof(oneOf)) {
      throw new ConversionException(
          "it cannot be set beside "
              + message.getOneofFieldDescriptor(oneOf).getName()
              + ", since both are of the oneof "
              + oneOf.getName());
    }
    if (field.isRepeated()) {
      for (Object item :
          value instanceof Map<?, ?> entries ? entries.entrySet() : (List<?>) value) {
        message.addRepeatedField(field, single(field, item, depth));
      }
    } else {
      message.setField(field, single(field, value, depth));
    }
  }

  private static Object single(FieldDescriptor field, Object value, int depth)
      throws ConversionException {
    return switch (field.getJavaType()) {
      case INT -> ((Number) value).intValue();
      case LONG -> ((Number) value).longValue();
      case BYTE_STRING -> ByteString.copyFrom((byte[]) value);
      case ENUM ->
          value instanceof Long number
              ? field.getEnumType().findValueByNumberCreatingIfUnknown(number.intValue())
              : field.getEnumType().findValueByName((String) value);
      case MESSAGE -> message(field.getMessageType(), value, depth);
      case FLOAT, DOUBLE, BOOLEAN, STRING -> value;
    };
  }
}
