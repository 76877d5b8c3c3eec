package dev.orderproducer.schema.convert;

import dev.orderproducer.schema.convert.FieldType.Chrono;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.SymbolSet;
import dev.orderproducer.schema.convert.FieldType.Symbols;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The strings to which Debezium gives a meaning by their type's name. */
public final class DebeziumStrings {
  private static final Map<String, FieldType> BY_NAME =
      Map.of(
          "io.debezium.time.IsoDate",
              new Chrono(Chrono.Kind.DATE, ChronoUnit.DAYS, Chrono.Storage.TEXT_WITH_Z),
          "io.debezium.time.IsoTime",
              new Chrono(Chrono.Kind.TIME_OF_DAY, ChronoUnit.NANOS, Chrono.Storage.TEXT_WITH_Z),
          "io.debezium.time.IsoTimestamp",
              new Chrono(Chrono.Kind.LOCAL_DATE_TIME, ChronoUnit.NANOS, Chrono.Storage.TEXT_WITH_Z),
          "io.debezium.time.ZonedTime",
              new Chrono(Chrono.Kind.TIME_OF_DAY, ChronoUnit.NANOS, Chrono.Storage.ZONED_TEXT),
          "io.debezium.time.ZonedTimestamp",
              new Chrono(Chrono.Kind.INSTANT, ChronoUnit.NANOS, Chrono.Storage.ZONED_TEXT),
          "io.debezium.data.Uuid", Simple.UUID,
          "io.debezium.data.Json", Simple.JSON_TEXT);

  /** A comma within a symbol has a backslash before it. */
  private static final Pattern BETWEEN_SYMBOLS = Pattern.compile("(?<!\\\\),");

  private DebeziumStrings() {}

  /**
   * Empty for any other name, and for an enum that does not list its symbols.
   *
   * @param allowed the type's parameter of that name, or empty
   */
  public static Optional<FieldType> named(String name, String allowed) {
    List<String> symbols =
        BETWEEN_SYMBOLS
            .splitAsStream(allowed)
            .flatMap(symbol -> Stream.of(symbol, symbol.replace("\\,", ",")))
            .distinct()
            .toList();
    if (name.equals("io.debezium.data.Enum") && !allowed.isEmpty()) {
      return Optional.of(new Symbols(symbols, false));
    }
    if (name.equals("io.debezium.data.EnumSet") && !allowed.isEmpty()) {
      return Optional.of(new SymbolSet(new LinkedHashSet<>(symbols)));
    }
    return Optional.ofNullable(BY_NAME.get(name));
  }

  /** Whether a type may be one of them. A JSON Schema's validator does not check those. */
  static boolean includes(FieldType type) {
    return type instanceof Symbols
        || type instanceof SymbolSet
        || type == Simple.UUID
        || type == Simple.JSON_TEXT
        || (type instanceof Chrono && BY_NAME.containsValue(type));
  }
}
