package dev.orderproducer.schema.protobuf;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.DynamicMessage;
import dev.orderproducer.schema.Codec;
import dev.orderproducer.schema.convert.ConversionException;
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
    byte[] message = message(descriptor, requireNonNull(value)).toByteArray();
    return ByteBuffer.allocate(prefix.length + indexes.length + message.length)
        .put(prefix)
        .put(indexes)
        .put(message)
        .array();
  }

  private static DynamicMessage message(Descriptor descriptor, Object value)
      throws ConversionException {
    DynamicMessage.Builder message = DynamicMessage.newBuilder(descriptor);
    List<FieldDescriptor> fields = descriptor.getFields();
    WellKnown known = WellKnown.of(descriptor);
    if (known != null) {
      List<Object> parts = known.toFields(value);
      fields.forEach(field -> message.setField(field, parts.get(field.getIndex())));
    } else if (WellKnown.isWrapper(descriptor)) {
      set(message, fields.get(0), value);
    } else {
      for (FieldDescriptor field : fields) {
        try {
          set(message, field, ((FieldValues) value).values().get(field.getIndex()));
        } catch (ConversionException e) {
          throw e.in(field.getName());
        }
      }
    }
    return message.buildPartial();
  }

  private static void set(
      DynamicMessage.Builder message, FieldDescriptor field, @Nullable Object given)
      throws ConversionException {
    Object value = given instanceof Chosen chosen ? chosen.value() : given;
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
    if (value instanceof Map<?, ?> entries) {
      List<FieldDescriptor> parts = field.getMessageType().getFields();
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        message.addRepeatedField(
            field,
            DynamicMessage.newBuilder(field.getMessageType())
                .setField(parts.get(0), single(parts.get(0), entry.getKey()))
                .setField(parts.get(1), single(parts.get(1), entry.getValue()))
                .buildPartial());
      }
    } else if (value instanceof List<?> items) {
      for (Object item : items) {
        message.addRepeatedField(field, single(field, item));
      }
    } else {
      message.setField(field, single(field, value));
    }
  }

  private static Object single(FieldDescriptor field, Object value) throws ConversionException {
    return switch (field.getJavaType()) {
      case INT -> ((Number) value).intValue();
      case LONG -> ((Number) value).longValue();
      case BYTE_STRING -> ByteString.copyFrom((byte[]) value);
      case ENUM ->
          value instanceof Long number
              ? field.getEnumType().findValueByNumberCreatingIfUnknown(number.intValue())
              : field.getEnumType().findValueByName((String) value);
      case MESSAGE -> message(field.getMessageType(), value);
      case FLOAT, DOUBLE, BOOLEAN, STRING -> value;
    };
  }
}
