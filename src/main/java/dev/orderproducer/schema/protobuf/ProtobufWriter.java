package dev.orderproducer.schema.protobuf;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import dev.orderproducer.schema.Codec;
import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.Converter;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Absent;
import dev.orderproducer.schema.convert.FieldType.Chosen;
import dev.orderproducer.schema.convert.FieldType.FieldValues;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Typed values to the bytes that Protobuf's builders would make, without their cost. */
final class ProtobufWriter implements Codec.Writer {
  private final Descriptor descriptor;
  private final FieldType type;
  private final byte[] indexes;
  private final Extensions extensions;
  private final Map<Descriptor, List<WireField>> fieldsByNumber = new HashMap<>();

  /** There is one for each depth, since a message is finished before its next sibling starts. */
  private final List<ProtobufOutput> outputs = new ArrayList<>();

  ProtobufWriter(Descriptor descriptor, FieldType type, Extensions extensions) {
    this.descriptor = descriptor;
    this.extensions = extensions;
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
    try {
      byte[] message = message(descriptor, requireNonNull(value), 0);
      return ByteBuffer.allocate(prefix.length + indexes.length + message.length)
          .put(prefix)
          .put(indexes)
          .put(message)
          .array();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private byte[] message(Descriptor descriptor, Object value, int depth)
      throws ConversionException, IOException {
    if (depth > Converter.MAX_DEPTH) {
      throw new ConversionException(
          "it nests deeper than the 100 messages that Protobuf's readers take", "flatten it");
    }
    WellKnown known = WellKnown.of(descriptor);
    List<?> values =
        known != null
            ? known.toFields(value)
            : value instanceof FieldValues struct
                ? struct.values()
                : value instanceof Map.Entry<?, ?> entry
                    ? List.of(entry.getKey(), entry.getValue())
                    : List.of(value);
    Map<OneofDescriptor, String> choices = new HashMap<>();
    if (depth == outputs.size()) {
      outputs.add(new ProtobufOutput());
    }
    ProtobufOutput out = outputs.get(depth);
    out.clear();
    for (WireField field : fieldsByNumber.computeIfAbsent(descriptor, this::sorted)) {
      Object given = values.get(field.index());
      if (value instanceof FieldValues && given instanceof Chosen chosen && field.isNullable()) {
        given = chosen.value();
      }
      try {
        if (given != null && given != Absent.FIELD) {
          requireOnlyChoice(field.descriptor(), choices);
          write(out, field, given, depth + 1);
        }
      } catch (ConversionException e) {
        throw known == null && value instanceof FieldValues
            ? e.in(field.descriptor().getName())
            : e;
      }
    }
    return out.toBytes();
  }

  private List<WireField> sorted(Descriptor message) {
    return WireField.sorted(extensions.fieldsOf(message));
  }

  private static void requireOnlyChoice(FieldDescriptor field, Map<OneofDescriptor, String> choices)
      throws ConversionException {
    OneofDescriptor oneOf = field.getRealContainingOneof();
    String other = oneOf == null ? null : choices.put(oneOf, field.getName());
    if (other != null) {
      throw new ConversionException(
          "it cannot be set beside "
              + other
              + ", since both are of the oneof "
              + requireNonNull(oneOf).getName());
    }
  }

  private void write(ProtobufOutput out, WireField field, Object value, int depth)
      throws ConversionException, IOException {
    if (field.descriptor().isRepeated()) {
      List<Object> items = new ArrayList<>();
      for (Object item :
          value instanceof Map<?, ?> entries ? entries.entrySet() : (List<?>) value) {
        items.add(single(field, item, depth));
      }
      out.repeated(field, items);
    } else {
      out.single(field, single(field, value, depth));
    }
  }

  private Object single(WireField field, Object value, int depth)
      throws ConversionException, IOException {
    return switch (field.type().getJavaType()) {
      case INT -> ((Number) value).intValue();
      case LONG -> ((Number) value).longValue();
      case BYTE_STRING -> ByteString.copyFrom((byte[]) value);
      case ENUM ->
          value instanceof Long number
              ? field
                  .descriptor()
                  .getEnumType()
                  .findValueByNumberCreatingIfUnknown(number.intValue())
              : field.descriptor().getEnumType().findValueByName((String) value);
      case MESSAGE -> message(field.descriptor().getMessageType(), value, depth);
      case FLOAT, DOUBLE, BOOLEAN, STRING -> value;
    };
  }
}
