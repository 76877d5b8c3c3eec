package dev.orderproducer.schema.avro;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Absent;
import dev.orderproducer.schema.convert.FieldType.Binary;
import dev.orderproducer.schema.convert.FieldType.Chrono;
import dev.orderproducer.schema.convert.FieldType.Decimal;
import dev.orderproducer.schema.convert.FieldType.Field;
import dev.orderproducer.schema.convert.FieldType.ListOf;
import dev.orderproducer.schema.convert.FieldType.MapOf;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.FieldType.Symbols;
import dev.orderproducer.schema.convert.FieldType.Union;
import dev.orderproducer.schema.convert.FieldType.Whole;
import java.time.temporal.ChronoUnit;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Avro's schemas as field types. */
final class AvroTypes {
  private final IdentityHashMap<Schema, FieldType> types = new IdentityHashMap<>();
  private final IdentityHashMap<Schema, List<Field>> fields = new IdentityHashMap<>();

  FieldType of(Schema schema) {
    FieldType type = types.get(schema);
    if (type == null) {
      type = schema.getLogicalType() == null ? base(schema) : logical(schema);
      types.put(schema, type);
    }
    return type;
  }

  /** Those of a record that {@link #of} has seen. */
  List<Field> fields(Schema record) {
    return requireNonNull(fields.get(record));
  }

  private FieldType logical(Schema schema) {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return new Decimal(decimal.getPrecision(), decimal.getScale());
    }
    String name = schema.getLogicalType().getName();
    ChronoUnit unit =
        name.endsWith("millis")
            ? ChronoUnit.MILLIS
            : name.endsWith("micros") ? ChronoUnit.MICROS : ChronoUnit.NANOS;
    return switch (name.replaceFirst("-(millis|micros|nanos)$", "")) {
      case "uuid" -> Simple.UUID;
      case "date" -> new Chrono(Chrono.Kind.DATE, ChronoUnit.DAYS, Chrono.Storage.COUNT);
      case "time" -> new Chrono(Chrono.Kind.TIME_OF_DAY, unit, Chrono.Storage.COUNT);
      case "timestamp" -> new Chrono(Chrono.Kind.INSTANT, unit, Chrono.Storage.COUNT);
      case "local-timestamp" -> new Chrono(Chrono.Kind.LOCAL_DATE_TIME, unit, Chrono.Storage.COUNT);
      default -> base(schema);
    };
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
    List<Field> all =
        schema.getFields().stream()
            .map(
                field ->
                    new Field(
                        field.name(),
                        of(field.schema()),
                        field.hasDefaultValue() ? Absent.FIELD : null))
            .toList();
    all.forEach(struct::add);
    fields.put(schema, all);
    return struct;
  }
}
