package dev.orderproducer.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Row;
import dev.orderproducer.schema.convert.Branches;
import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.Converter;
import dev.orderproducer.schema.convert.DecimalMark;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.wording.Quoted;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the fields of an order's key fill those of the key's schema. */
final class KeyFields {
  /** The schema's name for each field of the key. */
  final List<String> names;

  private final Codec.Writer writer;

  /** A list of keys names no field. Each line fills a record's only field, or holds its JSON. */
  private final boolean fieldIsUnnamed;

  private final boolean hasSeveralUnnamedFields;
  private final boolean hasDecimalCommas;

  /** No flag says how many fields such a key has, so it gets the message that has one. */
  private final boolean isOneOfSeveralMessages;

  KeyFields(Codec codec, Codec.Writer writer, SchemaFlags flags) {
    this.writer = writer;
    this.hasDecimalCommas = flags.conversion().decimalMark() == DecimalMark.COMMA;
    this.isOneOfSeveralMessages = flags.keyNames().isEmpty() && codec.hasSeveralMessages();
    this.fieldIsUnnamed = flags.tombstones() && flags.keyNames().isEmpty();
    List<String> fields = fieldIsUnnamed ? Branches.fieldsOfRecord(writer.type()) : List.of();
    this.hasSeveralUnnamedFields = fields.size() > 1;
    this.names =
        (fields.size() == 1 ? fields : flags.keyNames()).stream().map(this::nameInSchema).toList();
  }

  /** A change event's after.id is its key's id. */
  private String nameInSchema(String name) {
    return Branches.knows(writer.type(), name) ? name : name.substring(name.lastIndexOf('.') + 1);
  }

  /** Any other key holds JSON, or is bare text. */
  boolean comesAsCells(Row row) {
    return row.notation() != Row.Notation.TEXT && !hasSeveralUnnamedFields;
  }

  /** A key's fields are text, in JSON too, just as they are in a plain key. */
  Object cells(byte[] key) throws ConversionException {
    if (fieldIsUnnamed && !names.isEmpty() && key[0] == '{') {
      throw new ConversionException(
          "it is the whole record", "list only the value of its field " + names.get(0));
    }
    FieldType type = writer.type();
    List<@Nullable Object> cells = new ArrayList<>();
    if (names.size() > 1 && Converter.parse(key) instanceof JsonObject fields) {
      for (int i = 0; i < fields.size(); i++) {
        cells.add(
            fields.value(i) instanceof JsonNumber number
                ? number.text()
                : String.valueOf(fields.value(i)));
      }
      return new JsonObject(names, cells);
    }
    cells.add(new String(key, UTF_8));
    return type instanceof Struct || (names.size() == 1 && Branches.knows(type, names.get(0)))
        ? new JsonObject(names, cells)
        : new String(key, UTF_8);
  }

  void requireOneReading(@Nullable Object key, Row row) throws ConversionException {
    if (isOneOfSeveralMessages) {
      requireItsFields(key);
    }
    if (hasDecimalCommas && row.notation() == Row.Notation.JSON) {
      refusePointInNumber(key);
    }
  }

  private void requireItsFields(@Nullable Object key) throws ConversionException {
    if (key instanceof JsonObject fields
        && !fields.names().stream().allMatch(name -> Branches.knows(writer.type(), name))) {
      throw new ConversionException(
          "its schema has several messages, and such a key can only be '%s', which has other fields"
              .formatted(writer.name()),
          Codec.CHOOSE_KEY_MESSAGE);
    }
  }

  /** A key's text does not show whether JSON gave it as a number, which no decimal mark changes. */
  private static void refusePointInNumber(@Nullable Object key) throws ConversionException {
    for (Object field :
        key instanceof JsonObject fields ? fields.values() : Collections.singletonList(key)) {
      if (field instanceof String text && DecimalMark.POINT.mayGroup(text)) {
        throw new ConversionException(
            Quoted.of(text) + " may be a JSON number, or text with grouped digits",
            "write it as a string without the point");
      }
    }
  }
}
