package dev.orderproducer.schema.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Row;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.FieldType.Union;
import java.util.List;

/**
 * Spells each field of a key as its type's plain JSON would. A key that is spelled so already stays
 * as it is, so its spelling survives a change of the schema.
 */
public final class TypedKeySpelling {
  private final Converter converter;
  private final PlainJson plain = new PlainJson();
  private final List<FieldType> fieldTypes;
  private final boolean keepsJsonTypes;

  /**
   * The schema reads 1 and "1" as the same field, so they are spelled alike unless JSON's types are
   * kept.
   */
  public TypedKeySpelling(
      FieldType keyType,
      List<String> fieldNames,
      ConversionOptions options,
      boolean keepsJsonTypes) {
    this.keepsJsonTypes = keepsJsonTypes;
    this.converter = new Converter(options, false);
    this.fieldTypes =
        (fieldNames.isEmpty() ? List.of("") : fieldNames)
            .stream().map(name -> typeOfField(keyType, name)).toList();
  }

  /** A key of one field may be that field's value itself. What has no one type counts as text. */
  private static FieldType typeOfField(FieldType type, String name) {
    if (type instanceof Union union) {
      List<FieldType> branches =
          union.branches().stream().filter(branch -> branch != Simple.NULL).toList();
      return branches.size() == 1 ? typeOfField(branches.get(0), name) : Simple.STRING;
    }
    if (type instanceof Struct struct) {
      int field = struct.names.find(name);
      return field < 0 ? Simple.STRING : typeOfField(struct.fields.get(field).type(), "");
    }
    return type;
  }

  public byte[] of(byte[] key) {
    try {
      if (fieldTypes.size() == 1) {
        return fieldTypes.get(0) == Simple.STRING
            ? key
            : field(0, new String(key, UTF_8)).getBytes(UTF_8);
      }
      if (!(Converter.parse(key) instanceof JsonObject fields)
          || fields.size() != fieldTypes.size()) {
        return key;
      }
      for (int i = 0; i < fields.size(); i++) {
        Object value = fields.value(i);
        if (value instanceof String || !keepsJsonTypes) {
          String text = value instanceof JsonNumber number ? number.text() : String.valueOf(value);
          fields.values().set(i, field(i, text));
        }
      }
      return Json.toBytes(fields);
    } catch (ConversionException e) {
      // The check refuses such a key, or else it is bytes that no schema applies to.
      return key;
    }
  }

  private String field(int index, String text) throws ConversionException {
    FieldType type = fieldTypes.get(index);
    // A key does not show its file's separator, so it gets the reading that any file would give it.
    Row.Notation notation =
        text.indexOf(',') < 0 ? Row.Notation.CELLS : Row.Notation.NON_COMMA_CELLS;
    Object json = plain.of(type, converter.convert(type, text, notation));
    if (json instanceof JsonNumber number) {
      return Converter.exact(number).stripTrailingZeros().toPlainString();
    }
    return json instanceof String || json instanceof Boolean ? json.toString() : text;
  }
}
