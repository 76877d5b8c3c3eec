package dev.orderproducer.schema.protobuf;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Descriptors.Descriptor;
import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Absent;
import dev.orderproducer.schema.convert.FieldType.Chosen;
import dev.orderproducer.schema.convert.FieldType.Chrono;
import dev.orderproducer.schema.convert.FieldType.Decimal;
import dev.orderproducer.schema.convert.FieldType.Field;
import dev.orderproducer.schema.convert.FieldType.FieldValues;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.FieldType.Union;
import dev.orderproducer.schema.convert.FieldType.Verbatim;
import dev.orderproducer.schema.convert.FieldType.Whole;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The standard messages that stand for one plain value. */
enum WellKnown {
  TIMESTAMP(new Chrono(Chrono.Kind.INSTANT, ChronoUnit.NANOS, Chrono.Storage.FIELDS)),
  DATE(dateOrItsParts()),
  DURATION(Simple.DURATION),
  DECIMAL(Decimal.ANY),
  /** Any JSON, in {@link JsonValues}. */
  VALUE(Simple.ANY);

  @SuppressWarnings("ImmutableEnumChecker") // Only a struct's maker changes it.
  final FieldType type;

  WellKnown(FieldType type) {
    this.type = type;
  }

  private static Union dateOrItsParts() {
    Struct parts = new Struct(false);
    Stream.of("year", "month", "day")
        .forEach(name -> parts.add(new Field(name, Whole.INT, Absent.FIELD)));
    return new Union(
        List.of(new Chrono(Chrono.Kind.DATE, ChronoUnit.DAYS, Chrono.Storage.FIELDS), parts),
        List.of());
  }

  static @Nullable WellKnown of(Descriptor message) {
    return switch (message.getFullName()) {
      case "google.protobuf.Timestamp" -> TIMESTAMP;
      case "google.protobuf.Duration" -> DURATION;
      case "google.protobuf.Value" -> VALUE;
      case "google.type.Date" -> DATE;
      case "confluent.type.Decimal" -> DECIMAL;
      default -> null;
    };
  }

  /** A wrapper, such as StringValue or Struct, has one field that is its value. */
  static boolean isWrapper(Descriptor message) {
    return (message.getName().equals("Struct") || message.getName().endsWith("Value"))
        && message.getFile().getPackage().equals("google.protobuf")
        && message.getFields().size() == 1;
  }

  /** The message's fields, in their order. */
  List<?> toFields(Object value) throws ConversionException {
    return switch (this) {
      case TIMESTAMP ->
          List.of(
              ((LocalDateTime) value).toEpochSecond(ZoneOffset.UTC),
              ((LocalDateTime) value).get(ChronoField.NANO_OF_SECOND));
      case DATE -> dateFields(requireNonNull(((Chosen) value).value()));
      case DURATION -> {
        Duration duration = (Duration) value;
        int sign = duration.isNegative() ? -1 : 1;
        yield List.of(sign * duration.abs().toSeconds(), sign * duration.abs().toNanosPart());
      }
      case DECIMAL -> {
        BigDecimal decimal = (BigDecimal) value;
        yield List.of(decimal.unscaledValue().toByteArray(), decimal.precision(), decimal.scale());
      }
      case VALUE -> JsonValues.toFields(((Verbatim) value).json());
    };
  }

  private static List<Integer> dateFields(Object date) throws ConversionException {
    if (date instanceof LocalDateTime day) {
      return List.of(day.getYear(), day.getMonthValue(), day.getDayOfMonth());
    }
    List<Integer> parts =
        ((FieldValues) date)
            .values().stream()
                .map(part -> part instanceof Long given ? given.intValue() : 0)
                .toList();
    if (!exists(parts.get(0), parts.get(1), parts.get(2))) {
      throw new ConversionException("it is no date that exists");
    }
    return parts;
  }

  /** A zero leaves a part open, as in a birthday or a card's expiry. */
  private static boolean exists(int year, int month, int day) {
    return year >= 0
        && year <= 9999
        && month >= 0
        && month <= 12
        && (day == 0 || (month > 0 && YearMonth.of(year, month).isValidDay(day)));
  }

  /** Makes the plain value from fields that were read like those of any other message. */
  Object fromFields(List<Object> fields) throws IOException {
    return switch (this) {
      case TIMESTAMP -> {
        long seconds = (Long) fields.get(0);
        int nanos = (Integer) fields.get(1);
        require(
            seconds >= -62_135_596_800L
                && seconds <= 253_402_300_799L
                && nanos >= 0
                && nanos < 1_000_000_000);
        yield LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC);
      }
      case DATE -> {
        int[] parts = fields.stream().mapToInt(Integer.class::cast).toArray();
        require(exists(parts[0], parts[1], parts[2]));
        yield fields.contains(0)
            ? new Chosen(
                1,
                new FieldValues(
                    ((Struct) ((Union) type).branches().get(1)).fields, List.copyOf(fields)))
            : new Chosen(0, LocalDate.of(parts[0], parts[1], parts[2]).atStartOfDay());
      }
      case DURATION -> {
        long seconds = (Long) fields.get(0);
        int nanos = (Integer) fields.get(1);
        require(
            Math.abs((double) seconds) <= 315_576_000_000.0
                && Math.abs((long) nanos) < 1_000_000_000
                && Long.signum(seconds) * Integer.signum(nanos) >= 0);
        yield Duration.ofSeconds(seconds, nanos);
      }
      case DECIMAL -> {
        byte[] unscaled = (byte[]) fields.get(0);
        yield new BigDecimal(
            unscaled.length == 0 ? BigInteger.ZERO : new BigInteger(unscaled),
            ((Number) fields.get(2)).intValue());
      }
      case VALUE -> JsonValues.fromFields(fields);
    };
  }

  private static void require(boolean exists) throws IOException {
    if (!exists) {
      throw new IOException("it holds a date or time that does not exist");
    }
  }
}
