package dev.orderproducer.schema.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.schema.convert.FieldType.Chosen;
import dev.orderproducer.schema.convert.FieldType.Decimal;
import dev.orderproducer.schema.convert.FieldType.FieldValues;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** One record's bytes to typed values. It believes no size that the bytes claim. */
final class AvroReader {
  private static final int MAX_DEPTH = 300;

  /** Nulls and empty records take no bytes, so the size alone does not limit their number. */
  private static final long FREE_VALUES = 100_000;

  private static final long VALUES_PER_BYTE = 8;

  private final AvroTypes types;
  private final BinaryDecoder in;
  private long valuesLeft;

  private AvroReader(AvroTypes types, ByteBuffer bytes) {
    this.types = types;
    this.in =
        DecoderFactory.get()
            .binaryDecoder(
                bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining(), null);
    this.valuesLeft = FREE_VALUES + VALUES_PER_BYTE * bytes.remaining();
  }

  /** With {@code isRecord} they are all of a record in Kafka, where bytes have no length. */
  static @Nullable Object read(Schema schema, AvroTypes types, ByteBuffer bytes, boolean isRecord)
      throws IOException {
    AvroReader reader = new AvroReader(types, bytes);
    try {
      Object value =
          isRecord && schema.getType() == Schema.Type.BYTES
              ? reader.binary(schema, bytes.remaining())
              : reader.read(schema, 0);
      if (!reader.in.isEnd()) {
        throw new IOException("bytes follow its last field");
      }
      return value;
    } catch (EOFException e) {
      throw new IOException("it ends early", e);
    } catch (AvroRuntimeException | IndexOutOfBoundsException | NumberFormatException e) {
      throw new IOException("it holds a branch, a symbol or a number that the schema lacks", e);
    }
  }

  private @Nullable Object read(Schema schema, int depth) throws IOException {
    if (depth > MAX_DEPTH || --valuesLeft < 0) {
      throw new IOException("it nests too deep, or claims far more values than it has bytes");
    }
    return switch (schema.getType()) {
      case NULL -> null;
      case BOOLEAN -> in.readBoolean();
      case STRING -> string();
      case FLOAT -> in.readFloat();
      case DOUBLE -> in.readDouble();
      case INT -> (long) in.readInt();
      case LONG -> in.readLong();
      case BYTES -> binary(schema, in.readLong());
      case FIXED -> binary(schema, schema.getFixedSize());
      case ENUM -> schema.getEnumSymbols().get(in.readEnum());
      case ARRAY -> array(schema.getElementType(), depth + 1);
      case MAP -> map(schema.getValueType(), depth + 1);
      case RECORD ->
          types.of(schema) instanceof Decimal ? variableScale() : record(schema, depth + 1);
      case UNION -> {
        int branch = in.readIndex();
        yield new Chosen(branch, read(schema.getTypes().get(branch), depth + 1));
      }
    };
  }

  private byte[] bytes(long length) throws IOException {
    if (length < 0 || length > in.inputStream().available()) {
      throw new EOFException();
    }
    byte[] bytes = new byte[(int) length];
    in.readFixed(bytes);
    return bytes;
  }

  private String string() throws IOException {
    byte[] bytes = bytes(in.readLong());
    if (!Json.isText(bytes)) {
      throw new IOException("a string in it is not UTF-8");
    }
    return new String(bytes, UTF_8);
  }

  private Object binary(Schema schema, long length) throws IOException {
    byte[] bytes = bytes(length);
    if (types.of(schema) instanceof Decimal decimal) {
      return decimal.scale().isPresent()
          ? new BigDecimal(new BigInteger(bytes), decimal.scale().getAsInt())
          : new AvroReader(types, ByteBuffer.wrap(bytes)).bigDecimal();
    }
    ByteBuffer halves = ByteBuffer.wrap(bytes);
    return types.of(schema) == Simple.UUID
        ? new UUID(halves.getLong(), halves.getLong()).toString()
        : bytes;
  }

  private BigDecimal bigDecimal() throws IOException {
    return new BigDecimal(new BigInteger(bytes(in.readLong())), in.readInt());
  }

  private BigDecimal variableScale() throws IOException {
    int scale = in.readInt();
    return new BigDecimal(new BigInteger(bytes(in.readLong())), scale);
  }

  /** The items of the next block, or 0 at the end. A negative count comes with a size in bytes. */
  private long block() throws IOException {
    long count = in.readLong();
    if (count < 0) {
      var unused = in.readLong();
    }
    return Math.abs(count);
  }

  private List<@Nullable Object> array(Schema items, int depth) throws IOException {
    List<@Nullable Object> values = new ArrayList<>();
    for (long left = 0; left > 0 || (left = block()) > 0; left--) {
      values.add(read(items, depth));
    }
    return values;
  }

  private Map<String, @Nullable Object> map(Schema items, int depth) throws IOException {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (long left = 0; left > 0 || (left = block()) > 0; left--) {
      values.put(string(), read(items, depth));
    }
    return values;
  }

  private FieldValues record(Schema schema, int depth) throws IOException {
    List<@Nullable Object> values = new ArrayList<>(schema.getFields().size());
    for (Schema.Field field : schema.getFields()) {
      values.add(read(field.schema(), depth));
    }
    return new FieldValues(((Struct) types.held(schema)).fields, values);
  }
}
