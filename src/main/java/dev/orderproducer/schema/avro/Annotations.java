package dev.orderproducer.schema.avro;

import dev.orderproducer.schema.convert.DebeziumStrings;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Binary;
import dev.orderproducer.schema.convert.FieldType.Chrono;
import dev.orderproducer.schema.convert.FieldType.Decimal;
import dev.orderproducer.schema.convert.FieldType.Opaque;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Whole;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** What Avro's logical types, and Connect's and Debezium's names, make of a base type. */
final class Annotations {
  private static final Map<String, FieldType> TIMES = new HashMap<>();

  static {
    time(
        Chrono.Kind.DATE,
        ChronoUnit.DAYS,
        "date",
        "org.apache.kafka.connect.data.Date",
        "io.debezium.time.Date");
    time(
        Chrono.Kind.TIME_OF_DAY,
        ChronoUnit.MILLIS,
        "time-millis",
        "org.apache.kafka.connect.data.Time");
    time(Chrono.Kind.TIME_OF_DAY, ChronoUnit.MICROS, "time-micros");
    Map.of("Time", ChronoUnit.MILLIS, "MicroTime", ChronoUnit.MICROS, "NanoTime", ChronoUnit.NANOS)
        .forEach(
            (name, unit) ->
                TIMES.put(
                    "io.debezium.time." + name,
                    new Chrono(Chrono.Kind.TIME_OF_DAY, unit, Chrono.Storage.SPAN)));
    time(
        Chrono.Kind.INSTANT,
        ChronoUnit.MILLIS,
        "timestamp-millis",
        "org.apache.kafka.connect.data.Timestamp");
    time(Chrono.Kind.INSTANT, ChronoUnit.MICROS, "timestamp-micros");
    time(Chrono.Kind.INSTANT, ChronoUnit.NANOS, "timestamp-nanos");
    time(
        Chrono.Kind.LOCAL_DATE_TIME,
        ChronoUnit.MILLIS,
        "local-timestamp-millis",
        "io.debezium.time.Timestamp");
    time(
        Chrono.Kind.LOCAL_DATE_TIME,
        ChronoUnit.MICROS,
        "local-timestamp-micros",
        "io.debezium.time.MicroTimestamp");
    time(
        Chrono.Kind.LOCAL_DATE_TIME,
        ChronoUnit.NANOS,
        "local-timestamp-nanos",
        "io.debezium.time.NanoTimestamp");
  }

  private Annotations() {}

  private static void time(Chrono.Kind kind, ChronoUnit unit, String... names) {
    Stream.of(names).forEach(name -> TIMES.put(name, new Chrono(kind, unit, Chrono.Storage.COUNT)));
  }

  static List<String> of(JsonProperties schemaOrField) {
    return Stream.of("logicalType", "connect.name")
        .flatMap(key -> Stream.ofNullable(schemaOrField.getObjectProp(key)))
        .map(String::valueOf)
        .toList();
  }

  /** A number or a string under an unknown name is still that number or string. Bytes are not. */
  static FieldType apply(Schema schema, FieldType base) {
    List<String> names = of(schema);
    List<FieldType> known =
        names.stream().flatMap(name -> meaning(name, schema, base).stream()).distinct().toList();
    if (known.size() == 1) {
      return known.get(0);
    }
    // Connect gives every fixed type its own name as a connect.name.
    if (!known.isEmpty()
        || (base instanceof Binary && !names.stream().allMatch(schema.getFullName()::equals))) {
      return new Opaque(base, String.join(" and ", names));
    }
    String narrower = String.valueOf(schema.getObjectProp("connect.type"));
    return base instanceof Whole && narrower.matches("int(8|16|32)")
        ? new Whole(Integer.parseInt(narrower.substring(3)), true)
        : base;
  }

  private static Optional<FieldType> meaning(String name, Schema schema, FieldType base) {
    Opaque misplaced = new Opaque(base, name);
    boolean isText = base == Simple.STRING;
    Optional<FieldType> debezium =
        DebeziumStrings.named(name, Objects.toString(parameters(schema).get("allowed"), ""));
    if (debezium.isPresent()) {
      return isText ? debezium : Optional.of(misplaced);
    }
    return Optional.ofNullable(
        switch (name) {
          case "decimal", "org.apache.kafka.connect.data.Decimal" ->
              isText
                  ? null
                  : base instanceof Binary ? decimal(schema).orElse(misplaced) : misplaced;
          case "big-decimal" ->
              isText ? null : schema.getType() == Schema.Type.BYTES ? Decimal.ANY : misplaced;
          case "io.debezium.data.VariableScaleDecimal" ->
              isScaleAndValue(schema) ? Decimal.ANY : misplaced;

          case "uuid" -> isText || base.equals(new Binary(16)) ? Simple.UUID : misplaced;
          default ->
              isText || !TIMES.containsKey(name)
                  ? null
                  : base instanceof Whole ? TIMES.get(name) : misplaced;
        });
  }

  private static boolean isScaleAndValue(Schema schema) {
    return schema.getType() == Schema.Type.RECORD
        && schema.getFields().stream()
            .map(field -> field.name() + " " + field.schema().getType())
            .toList()
            .equals(List.of("scale INT", "value BYTES"));
  }

  /** Empty unless Avro's readers and Connect's take the same scale. */
  private static Optional<FieldType> decimal(Schema schema) {
    Map<?, ?> connect = parameters(schema);
    Object own = schema.getObjectProp("scale");
    boolean zeroByDefault =
        schema.getLogicalType() != null
            || (connect.get("scale") == null && of(schema).contains("decimal"));
    List<String> scales = texts(own == null && zeroByDefault ? "0" : own, connect.get("scale"));
    List<String> precisions =
        texts(schema.getObjectProp("precision"), connect.get("connect.decimal.precision"));
    if (scales.size() != 1
        || !scales.get(0).matches("-?\\d{1,3}")
        || !precisions.stream().allMatch(text -> text.matches("[1-9]\\d{0,8}"))) {
      return Optional.empty();
    }
    return Optional.of(
        new Decimal(
            precisions.stream().mapToInt(Integer::parseInt).min().orElse(Integer.MAX_VALUE),
            OptionalInt.of(Integer.parseInt(scales.get(0)))));
  }

  private static List<String> texts(@Nullable Object one, @Nullable Object other) {
    return Stream.of(one, other).filter(Objects::nonNull).map(String::valueOf).distinct().toList();
  }

  private static Map<?, ?> parameters(Schema schema) {
    return schema.getObjectProp("connect.parameters") instanceof Map<?, ?> given ? given : Map.of();
  }
}
