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
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the keys or the values of one topic by one schema. */
final class SchemaWriter {
  ;

  private final ChosenSchema schema;
  private final WireFormat.Part part;

  private final Codec.Writer writer;
  private final Converter converter;

  private final List<String> keyNames;

  private final byte[] prefix;

  SchemaWriter(ChosenSchema schema, WireFormat.Part part, SchemaFlags flags) {
    boolean isKey = part == WireFormat.Part.KEY;
    ConversionOptions options = flags.conversion();
    this.schema = schema;
    this.part = part;

    this.keyNames = flags.keyNames();
    this.prefix = schema.prefix();
    // A key with a field left out would be another key.
    ConversionOptions applied =
        isKey ? new ConversionOptions(options.dateFormat(), options.timeZone(), false) : options;
    int keyFields = isKey ? Math.max(1, keyNames.size()) : 0;
    Codec codec = Codecs.of(schema.name(), schema.text());
    this.writer =
        Codecs.using(schema.name(), () -> codec.writer(isKey ? null : flags.message(), keyFields));
    this.converter = new Converter(applied, schema.text().type() == SchemaText.Type.JSON);
  }

  ChosenSchema schema() {
    return schema;
  }

  String recordName() {
    return writer.name();
  }

  /** Takes where to name the fields that are left out. */
  byte[] write(byte[] text, Row row, Consumer<String> dropped) throws BadOrderException {

    try {
      byte[] bytes = writer.write(prefix, convert(text, row, writer.type()));
      converter.dropped().forEach(dropped);
      return bytes;
    } catch (ConversionException e) {
      throw new BadOrderException(
          (part == WireFormat.Part.KEY ? "the key: " : "") + e.getMessage());
    } catch (BadSchemaException e) {
      throw Codecs.unusable(schema.name(), e);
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
