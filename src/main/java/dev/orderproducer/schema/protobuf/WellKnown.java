package dev.orderproducer.schema.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Chrono;
import dev.orderproducer.schema.convert.FieldType.Simple;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The standard messages that stand for one plain value. */
enum WellKnown {
  TIMESTAMP,
  DATE,
  DURATION,
  DECIMAL;

  private static final int MAX_SCALE = 1000;

  static @Nullable WellKnown of(Descriptor message) {
    return switch (message.getFullName()) {
      case "google.protobuf.Timestamp" -> TIMESTAMP;
      case "google.protobuf.Duration" -> DURATION;
      case "google.type.Date" -> DATE;
      case "confluent.type.Decimal" -> DECIMAL;
      default -> null;
    };
  }

  /** Such as StringValue, whose one field is the value. */
  static boolean isWrapper(Descriptor message) {
    return message.getFile().getName().equals("google/protobuf/wrappers.proto");
  }

  FieldType type() {
    return switch (this) {
      case TIMESTAMP -> new Chrono(Chrono.Kind.INSTANT, ChronoUnit.NANOS, Chrono.Storage.FIELDS);
      case DATE -> new Chrono(Chrono.Kind.DATE, ChronoUnit.DAYS, Chrono.Storage.FIELDS);
      case DURATION -> Simple.DURATION;
      case DECIMAL -> Simple.NUMBER;
    };
  }

  /** The message's fields, in their order. */
  List<Object> toFields(Object value) {
    if (value instanceof LocalDateTime when) {
      return this == DATE
          ? List.of(when.getYear(), when.getMonthValue(), when.getDayOfMonth())
          : List.of(when.toEpochSecond(ZoneOffset.UTC), when.get(ChronoField.NANO_OF_SECOND));
    }
    if (value instanceof Duration duration) {
      int sign = duration.isNegative() ? -1 : 1;
      return List.of(sign * duration.abs().toSeconds(), sign * duration.abs().toNanosPart());
    }
    BigDecimal decimal = new BigDecimal(((JsonNumber) value).text());
    return List.of(
        ByteString.copyFrom(decimal.unscaledValue().toByteArray()),
        decimal.precision(),
        decimal.scale());
  }

  Object fromFields(List<Object> fields) throws IOException {
    try {
      return switch (this) {
        case TIMESTAMP ->
            LocalDateTime.ofEpochSecond(
                (Long) fields.get(0), (Integer) fields.get(1), ZoneOffset.UTC);
        case DATE ->
            LocalDate.of((Integer) fields.get(0), (Integer) fields.get(1), (Integer) fields.get(2))
                .atStartOfDay();
        case DURATION -> Duration.ofSeconds((Long) fields.get(0), (Integer) fields.get(1));
        case DECIMAL ->
            decimal(((ByteString) fields.get(0)).toByteArray(), (Integer) fields.get(2));
      };
    } catch (DateTimeException | ArithmeticException e) {
      throw new IOException("it holds a date or time that does not exist", e);
    }
  }

  private static JsonNumber decimal(byte[] unscaled, int scale) {
    BigDecimal decimal =
        new BigDecimal(unscaled.length == 0 ? BigInteger.ZERO : new BigInteger(unscaled), scale);
    return new JsonNumber(
        scale >= 0 && scale <= MAX_SCALE ? decimal.toPlainString() : decimal.toString());
  }
}
