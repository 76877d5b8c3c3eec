package dev.orderproducer.schema.convert;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Row;
import dev.orderproducer.schema.convert.FieldType.Absent;
import dev.orderproducer.schema.convert.FieldType.Chosen;
import dev.orderproducer.schema.convert.FieldType.Chrono;
import dev.orderproducer.schema.convert.FieldType.FieldValues;
import dev.orderproducer.schema.convert.FieldType.ListOf;
import dev.orderproducer.schema.convert.FieldType.MapOf;
import dev.orderproducer.schema.convert.FieldType.Opaque;
import dev.orderproducer.schema.convert.FieldType.Union;
import dev.orderproducer.schema.convert.FieldType.Verbatim;
import dev.orderproducer.schema.convert.FieldType.Whole;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Typed values as the plain JSON that {@link Converter} turns into the same values again. */
public final class PlainJson {
  private final Converter rereading = new Converter(ConversionOptions.NONE, false);

  public @Nullable Object of(FieldType type, @Nullable Object value) {
    if (type instanceof Opaque opaque) {
      return new JsonObject().with(Opaque.RAW, of(opaque.base(), value));
    }
    if (value instanceof String || value instanceof JsonNumber) {
      return value;
    }
    if (value instanceof Long number && type instanceof Whole) {
      return new JsonNumber(number.toString());
    }
    if (value instanceof Verbatim verbatim) {
      return verbatim.json();
    }
    if (value instanceof Chosen chosen) {
      return union((Union) type, chosen);
    }
    if (value instanceof FieldValues struct) {
      JsonObject object = new JsonObject(struct.fields().size());
      for (int i = 0; i < struct.fields().size(); i++) {
        if (struct.values().get(i) != Absent.FIELD) {
          object.with(
              struct.fields().get(i).name(),
              of(struct.fields().get(i).type(), struct.values().get(i)));
        }
      }
      return object;
    }
    if (value instanceof List<?> items) {
      List<@Nullable Object> plain = new ArrayList<>(items.size());
      items.forEach(item -> plain.add(of(((ListOf) type).items(), item)));
      return plain;
    }
    if (value instanceof Map<?, ?> map) {
      JsonObject object = new JsonObject();
      map.forEach(
          (key, item) -> object.with(String.valueOf(key), of(((MapOf) type).values(), item)));
      return object;
    }
    return value != null && type instanceof Chrono chrono
        ? Dates.toJson(value, chrono)
        : scalar(value);
  }

  private static @Nullable Object scalar(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      return new JsonNumber(
          decimal.scale() >= 0 && decimal.scale() <= Numbers.MAX_DIGITS
              ? decimal.toPlainString()
              : decimal.toString());
    }
    if (value instanceof Number number) {
      boolean finite = value instanceof BigInteger || Double.isFinite(number.doubleValue());
      return finite ? new JsonNumber(number.toString()) : number.toString();
    }
    if (value instanceof Duration duration) {
      return BigDecimal.valueOf(duration.getSeconds())
              .add(BigDecimal.valueOf(duration.getNano(), 9))
              .stripTrailingZeros()
              .toPlainString()
          + "s";
    }
    return value instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : value;
  }

  /** Bare, unless that would be read as a wrapper, as another branch or as a tie. */
  private @Nullable Object union(Union union, Chosen chosen) {
    Object bare = of(union.branches().get(chosen.branch()), chosen.value());
    if (bare == null || union.names().isEmpty()) {
      return bare;
    }
    boolean optional = union.branches().size() == 2 && union.allowsNull();
    return Unions.wrapped(union, bare, Row.Notation.JSON) < 0
            && (optional || readsAs(union, bare) == chosen.branch())
        ? bare
        : new JsonObject().with(union.names().get(chosen.branch()), bare);
  }

  private int readsAs(Union union, Object bare) {
    try {
      return ((Chosen) requireNonNull(rereading.convert(union, bare, Row.Notation.JSON))).branch();
    } catch (ConversionException e) {
      return -1;
    }
  }
}
