package dev.orderproducer.schema.avro;

import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Absent;
import dev.orderproducer.schema.convert.FieldType.Binary;
import dev.orderproducer.schema.convert.FieldType.Field;
import dev.orderproducer.schema.convert.FieldType.ListOf;
import dev.orderproducer.schema.convert.FieldType.MapOf;
import dev.orderproducer.schema.convert.FieldType.Opaque;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.FieldType.Symbols;
import dev.orderproducer.schema.convert.FieldType.Union;
import dev.orderproducer.schema.convert.FieldType.Whole;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;

/** Avro's schemas as field types. */
final class AvroTypes {
  private final IdentityHashMap<Schema, FieldType> types = new IdentityHashMap<>();

  FieldType of(Schema schema) {
    FieldType type = types.get(schema);
    if (type == null) {
      type = Annotations.apply(schema, base(schema));
      types.put(schema, type);
    }
    return type;
  }

  /** The type of a value as the reader makes it and the writer takes it. */
  FieldType held(Schema schema) {
    FieldType type = of(schema);
    return type instanceof Opaque opaque ? opaque.base() : type;
  }

  private FieldType base(Schema schema) {
    return switch (schema.getType()) {
      case NULL -> Simple.NULL;
      case BOOLEAN -> Simple.BOOLEAN;
      case STRING -> Simple.STRING;
      case FLOAT -> Simple.FLOAT;
      case DOUBLE -> Simple.DOUBLE;
      case INT -> Whole.INT;
      case LONG -> Whole.LONG;
      case BYTES -> new Binary(-1);
      case FIXED -> new Binary(schema.getFixedSize());
      case ENUM -> new Symbols(schema.getEnumSymbols(), false);
      case ARRAY -> new ListOf(of(schema.getElementType()));
      case MAP -> new MapOf(Simple.STRING, of(schema.getValueType()));
      case UNION ->
          new Union(
              schema.getTypes().stream().map(this::of).toList(),
              schema.getTypes().stream().map(Schema::getFullName).toList());
      case RECORD -> record(schema);
    };
  }

  private Struct record(Schema schema) {
    Struct struct = new Struct(false);
    types.put(schema, struct);
    for (Schema.Field field : schema.getFields()) {
      struct.add(
          new Field(
              field.name(),
              marked(of(field.schema()), Annotations.of(field)),
              field.hasDefaultValue() ? Absent.FIELD : null));
    }
    return struct;
  }

  /** An annotation beside a field's type, and not in it, means something to its author alone. */
  private static FieldType marked(FieldType type, List<String> names) {
    if (type instanceof Union union && !names.isEmpty()) {
      return new Union(
          union.branches().stream().map(branch -> marked(branch, names)).toList(), union.names());
    }
    return type instanceof Binary && !names.isEmpty()
        ? new Opaque(type, names.get(0) + " beside its type")
        : type;
  }
}
