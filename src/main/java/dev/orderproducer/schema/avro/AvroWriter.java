package dev.orderproducer.schema.avro;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.schema.Codec;
import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Absent;
import dev.orderproducer.schema.convert.FieldType.Chosen;
import dev.orderproducer.schema.convert.FieldType.Decimal;
import dev.orderproducer.schema.convert.FieldType.FieldValues;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.AvroTypeException;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.internal.Accessor;
import org.jspecify.annotations.Nullable;

/** Typed values to Avro's binary encoding. */
final class AvroWriter implements Codec.Writer {
  private final Schema root;
  private final AvroTypes types;
  private final FieldType type;
  private final int branch;
  private final IdentityHashMap<Schema.Field, byte[]> defaults = new IdentityHashMap<>();
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final BinaryEncoder out = EncoderFactory.get().binaryEncoder(bytes, null);

  /**
   * If the schema is a union, every value may be bound to one branch. Otherwise the branch is -1.
   */
  AvroWriter(Schema root, int branch, AvroTypes types) {
    this.root = root;
    this.branch = branch;
    this.types = types;
    this.type = types.of(written());
  }

  private Schema written() {
    return branch < 0 ? root : root.getTypes().get(branch);
  }

  @Override
  public FieldType type() {
    return type;
  }

  @Override
  public String name() {
    return written().getFullName();
  }

  @Override
  public byte[] write(byte[] prefix, @Nullable Object value) throws ConversionException {
    try {
      out.flush();
      bytes.reset();
      out.writeFixed(prefix);
      if (root.getType() == Schema.Type.BYTES) {
        // Confluent's serializers give these no length.
        out.writeFixed(binary(root, requireNonNull(value)));
      } else {
        write(root, branch < 0 ? value : new Chosen(branch, value));
      }
      out.flush();
      return bytes.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void write(Schema schema, @Nullable Object value)
      throws IOException, ConversionException {
    if (value == null) {
      return;
    }
    switch (schema.getType()) {
      case NULL -> {}
      case BOOLEAN -> out.writeBoolean((Boolean) value);
      case STRING -> out.writeString((String) value);
      case FLOAT -> out.writeFloat((Float) value);
      case DOUBLE -> out.writeDouble((Double) value);
      case INT -> out.writeInt(narrow((Long) value));
      case LONG -> out.writeLong((Long) value);
      case BYTES -> out.writeBytes(binary(schema, value));
      case FIXED -> out.writeFixed(binary(schema, value));
      case ENUM -> out.writeEnum(schema.getEnumOrdinal((String) value));
      case ARRAY -> array(schema, (List<?>) value);
      case MAP -> map(schema, (Map<?, ?>) value);
      case RECORD -> {
        if (value instanceof BigDecimal decimal) {
          out.writeInt(decimal.scale());
          out.writeBytes(decimal.unscaledValue().toByteArray());
        } else {
          record(schema, ((FieldValues) value).values());
        }
      }
      case UNION -> {
        Chosen chosen = (Chosen) value;
        out.writeIndex(chosen.branch());
        write(schema.getTypes().get(chosen.branch()), chosen.value());
      }
    }
  }

  private static int narrow(long value) throws ConversionException {
    if (value != (int) value) {
      throw new ConversionException("a time in it does not fit the 32 bits of its field");
    }
    return (int) value;
  }

  private byte[] binary(Schema schema, Object value) throws ConversionException {
    if (!(value instanceof BigDecimal decimal)) {
      return value instanceof String uuid
          ? HexFormat.of().parseHex(uuid.replace("-", ""))
          : (byte[]) value;
    }
    if (((Decimal) types.of(schema)).scale().isEmpty()) {
      return new Conversions.BigDecimalConversion()
          .toBytes(decimal, schema, schema.getLogicalType())
          .array();
    }
    byte[] unscaled = decimal.unscaledValue().toByteArray();
    int padding =
        schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() - unscaled.length : 0;
    if (padding < 0) {
      throw new ConversionException(
          decimal.toPlainString() + " does not fit " + schema.getFixedSize() + " bytes");
    }
    byte[] padded = new byte[padding + unscaled.length];
    Arrays.fill(padded, (byte) (decimal.signum() < 0 ? -1 : 0));
    System.arraycopy(unscaled, 0, padded, padding, unscaled.length);
    return padded;
  }

  private void array(Schema schema, List<?> items) throws IOException, ConversionException {
    out.setItemCount(items.size());
    for (Object item : items) {
      write(schema.getElementType(), item);
    }
    out.writeArrayEnd();
  }

  private void map(Schema schema, Map<?, ?> entries) throws IOException, ConversionException {
    out.setItemCount(entries.size());
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      out.writeString((String) entry.getKey());
      write(schema.getValueType(), entry.getValue());
    }
    out.writeMapEnd();
  }

  private void record(Schema schema, List<@Nullable Object> values)
      throws IOException, ConversionException {
    for (int i = 0; i < values.size(); i++) {
      Schema.Field field = schema.getFields().get(i);
      try {
        if (values.get(i) == Absent.FIELD) {
          out.writeFixed(defaultOf(field));
        } else {
          write(field.schema(), values.get(i));
        }
      } catch (ConversionException e) {
        throw e.in(field.name());
      }
    }
  }

  /**
   * Registries hold schemas with defaults that do not fit, which matters only once one is needed.
   */
  private byte[] defaultOf(Schema.Field field) throws ConversionException {
    byte[] encoded = defaults.get(field);
    if (encoded == null) {
      ByteArrayOutputStream buffer = new ByteArrayOutputStream();
      try {
        if (!field.schema().isValidDefault(Accessor.defaultValue(field))) {
          throw new AvroTypeException("not of the field's type");
        }
        new GenericDatumWriter<>(field.schema())
            .write(
                GenericData.get().getDefaultValue(field),
                EncoderFactory.get().directBinaryEncoder(buffer, null));
        encoded = buffer.toByteArray();
        Object value = AvroReader.read(field.schema(), types, ByteBuffer.wrap(encoded), false);
        // Avro takes the characters of "0.00" as the bytes of a large number.
        if ((value instanceof Chosen chosen ? chosen.value() : value) instanceof BigDecimal
            && Accessor.defaultValue(field).asText().matches("-?[\\d.]+")) {
          throw new AvroTypeException("a number's text");
        }
      } catch (AvroRuntimeException | IOException e) {
        throw new ConversionException(
            "it is missing, and its default in the schema does not fit its type",
            "give it a value");
      }
      defaults.put(field, encoded);
    }
    return encoded;
  }
}
