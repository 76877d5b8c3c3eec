package dev.orderproducer.schema.convert;

import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a schema lets a value be. Each type names the Java value that {@link Converter} makes for
 * it, and that a format writes and reads.
 */
public sealed interface FieldType {
  /** Types without parameters. */
  enum Simple implements FieldType {
    NULL,
    BOOLEAN,
    STRING,
    /** A String. */
    UUID,
    /** A String that holds JSON. */
    JSON_TEXT,
    FLOAT,
    DOUBLE,
    /** A JsonNumber of any size. */
    NUMBER,
    DURATION,
    /** {@link Verbatim} JSON. */
    ANY
  }

  /** A Long, or a BigInteger past its range. */
  record Whole(int bits, boolean signed) implements FieldType {
    public static final Whole INT = new Whole(32, true);
    public static final Whole LONG = new Whole(64, true);
    public static final Whole UNBOUNDED = new Whole(Integer.MAX_VALUE, true);
  }

  /** A BigDecimal. Without a scale, each value has its own. */
  record Decimal(int precision, OptionalInt scale) implements FieldType {
    public static final Decimal ANY = new Decimal(Integer.MAX_VALUE, OptionalInt.empty());
  }

  /** A value of the base type, whose meaning is unknown, so it must be given as {"raw": ...}. */
  record Opaque(FieldType base, String annotation) implements FieldType {
    static final String RAW = "raw";
  }

  /** {@link Verbatim} JSON of one of Connect's types, which a cell could spell in two ways. */
  record JsonOnly(String title) implements FieldType {}

  /** A byte array, of any size if that is negative. */
  record Binary(int size) implements FieldType {}

  /** A date or a time, which can be no finer than its unit. */
  record Chrono(Kind kind, ChronoUnit unit, Storage storage) implements FieldType {
    /** What it tells. */
    public enum Kind {
      DATE,
      TIME_OF_DAY,
      INSTANT,
      LOCAL_DATE_TIME
    }

    /** How it is held. */
    public enum Storage {
      /** A Long of units since 1970, or since midnight. */
      COUNT,
      /** The same, for a time that may also be negative or longer than a day, as MySQL's. */
      SPAN,
      /** A LocalDateTime, which for an instant is in UTC. */
      FIELDS,
      /** A String by RFC 3339. */
      TEXT,
      /** A String as Debezium writes it: with the offset that it had, or infinity. */
      ZONED_TEXT,
      /** A String with a Z at its end that means no zone, as Debezium writes its Iso types. */
      TEXT_WITH_Z
    }
  }

  /** A String. An open enum also takes a Long that has no symbol. */
  record Symbols(List<String> symbols, boolean open) implements FieldType {}

  /** A String of any of these symbols, with commas between them. */
  record SymbolSet(Set<String> symbols) implements FieldType {}

  /**
   * Protobuf's enum of one symbol, which JSON spells as null. In a cell, null leaves the field
   * unset.
   */
  record NullValue(Symbols symbols) implements FieldType {}

  /** A List. */
  record ListOf(FieldType items) implements FieldType {}

  /** A {@link Map} that keeps its order. */
  record MapOf(FieldType keys, FieldType values) implements FieldType {}

  /**
   * A {@link Chosen} branch.
   *
   * @param names by which JSON may wrap each branch; empty where it may not
   */
  record Union(List<FieldType> branches, List<String> names) implements FieldType {
    public static Union nullable(FieldType type) {
      return new Union(List.of(Simple.NULL, type), List.of());
    }
  }

  /**
   * {@link FieldValues}. Its fields are added after it is made, since one may be of its own type.
   */
  final class Struct implements FieldType {
    public final List<Field> fields = new ArrayList<>();
    final FieldNames names = new FieldNames();
    final boolean keepsInputOrder;
    @Nullable FieldType others;

    /**
     * Unless it keeps the input's order, its values are those of all its fields, in their order.
     */
    public Struct(boolean keepsInputOrder) {
      this.keepsInputOrder = keepsInputOrder;
    }

    public void add(Field field, String... aliases) {
      names.add(field.name(), aliases);
      fields.add(field);
    }

    /** Lets it have fields that the schema does not name. */
    public void allowOthers(FieldType type) {
      others = type;
    }
  }

  /**
   * A field of a {@link Struct}.
   *
   * @param whenAbsent {@link Absent}, a {@link Verbatim} default, or null if it has no default
   */
  record Field(String name, FieldType type, @Nullable Object whenAbsent) {}

  /** The value of a field that the format leaves out, or fills in by itself. */
  enum Absent {
    FIELD
  }

  /** A value of a {@link Union}. */
  record Chosen(int branch, @Nullable Object value) {}

  /** A value of a {@link Struct}: one for each of these fields. */
  record FieldValues(List<Field> fields, List<@Nullable Object> values) {}

  /** A value that is plain JSON already. */
  record Verbatim(@Nullable Object json) {}

  default boolean allowsNull() {
    return this == Simple.NULL
        || (this instanceof Union union && union.branches().contains(Simple.NULL));
  }
}
