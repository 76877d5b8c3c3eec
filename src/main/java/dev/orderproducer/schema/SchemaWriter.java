package dev.orderproducer.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Row;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.ConversionOptions;
import dev.orderproducer.schema.convert.Converter;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.registry.RegisteredSchema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the keys or the values of one topic by one schema. */
final class SchemaWriter {
  private static final byte[] NO_PREFIX = {};

  /** How the bytes go out. */
  enum Framing {
    WIRE_FORMAT,
    /** A JSON Schema file with no registry. */
    PLAIN_JSON,
    /** A dry run of a file, which has no id: the text that consume would print. */
    AS_PRINTED
  }

  private final String name;
  private final WireFormat.Part part;

  private final Codec codec;
  private final Codec.Writer writer;
  private final Converter converter;

  private final List<String> keyNames;
  private final Framing framing;
  private byte[] prefix;
  private @Nullable RegisteredSchema registered;

  SchemaWriter(
      String name, SchemaText text, WireFormat.Part part, SchemaFlags flags, Framing framing) {
    boolean isKey = part == WireFormat.Part.KEY;
    ConversionOptions options = flags.conversion();
    this.name = name;
    this.part = part;
    this.framing = framing;
    this.keyNames = flags.keyNames();
    this.prefix = framing == Framing.WIRE_FORMAT ? WireFormat.prefix(0) : NO_PREFIX;
    // A key with a field left out would be another key.
    ConversionOptions applied =
        isKey ? new ConversionOptions(options.dateFormat(), options.timeZone(), false) : options;
    int keyFields = isKey ? Math.max(1, keyNames.size()) : 0;
    this.codec = Codecs.of(name, text);
    this.writer = Codecs.using(name, () -> codec.writer(isKey ? null : flags.message(), keyFields));
    this.converter = new Converter(applied, text.type() == SchemaText.Type.JSON);
  }

  /** Until this is called the prefix holds 0, which is enough for the check. */
  void registeredAs(RegisteredSchema schema) {
    registered = schema;
    prefix = WireFormat.prefix(schema.id());
  }

  Optional<RegisteredSchema> registered() {
    return Optional.ofNullable(registered);
  }

  Framing framing() {
    return framing;
  }

  boolean isString() {
    return codec.isString();
  }

  String recordName() {
    return writer.name();
  }

  /** Takes where to name the fields that are left out. */
  byte[] write(byte[] text, Row row, Consumer<String> dropped) throws BadOrderException {

    try {
      byte[] bytes = writer.write(prefix, convert(text, row, writer.type()));
      converter.dropped().forEach(dropped);
      return framing == Framing.AS_PRINTED
          ? SchemaDecoder.read(codec, ByteBuffer.wrap(bytes)).text()
          : bytes;
    } catch (ConversionException | IOException e) {
      throw new BadOrderException(
          (part == WireFormat.Part.KEY ? "the key: " : "") + e.getMessage());
    } catch (BadSchemaException e) {
      throw Codecs.unusable(name, e);
    } catch (StackOverflowError e) {
      throw new BadOrderException("it nests too deep for its schema");
    }
  }

  private @Nullable Object convert(byte[] text, Row row, FieldType type)
      throws ConversionException {
    if (type == Simple.STRING) {
      return new String(text, UTF_8);
    }
    if (part == WireFormat.Part.KEY && row.notation() != Row.Notation.TEXT) {
      return converter.convert(
          type,
          keyCells(text, type),
          row.notation() == Row.Notation.JSON ? Row.Notation.CELLS : row.notation());
    }
    JsonObject cells = part == WireFormat.Part.VALUE ? row.cells() : null;
    if (cells != null) {
      return converter.convert(type, cells, row.notation());
    }
    try {
      return converter.convert(type, Json.parse(text), Row.Notation.JSON);
    } catch (IOException e) {
      // A date or a symbol may come without the quotes that would make it JSON.
      return converter.convert(type, new String(text, UTF_8), Row.Notation.CELLS);
    }
  }

  /** A key's fields are text, in JSON too, just as they are in a plain key. */
  private Object keyCells(byte[] key, FieldType type) throws ConversionException {
    List<@Nullable Object> cells = new ArrayList<>();
    if (keyNames.size() > 1 && Converter.parse(key) instanceof JsonObject fields) {
      for (int i = 0; i < fields.size(); i++) {
        cells.add(
            fields.value(i) instanceof JsonNumber number
                ? number.text()
                : String.valueOf(fields.value(i)));
      }
      return new JsonObject(keyNames, cells);
    }
    cells.add(new String(key, UTF_8));
    return type instanceof Struct ? new JsonObject(keyNames, cells) : new String(key, UTF_8);
  }
}
