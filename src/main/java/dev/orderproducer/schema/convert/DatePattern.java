package dev.orderproducer.schema.convert;

import java.text.ParsePosition;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code --date-format}. */
public final class DatePattern {
  private static final Map<String, ChronoUnit> EPOCH =
      Map.of(
          "epoch-days",
          ChronoUnit.DAYS,
          "epoch-seconds",
          ChronoUnit.SECONDS,
          "epoch-millis",
          ChronoUnit.MILLIS);
  private static final LocalDateTime START = LocalDate.EPOCH.atStartOfDay();

  private final @Nullable ChronoUnit unit;
  private final DateTimeFormatter formatter;

  /**
   * Takes a pattern of Java's, or the name of a count since 1970.
   *
   * @throws IllegalArgumentException if it is neither
   */
  public DatePattern(String pattern) {
    unit = EPOCH.get(pattern);
    formatter =
        new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern(unit == null ? pattern : "")
            .parseDefaulting(ChronoField.ERA, 1)
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);
  }

  /** Null for a text of another shape. */
  @Nullable DateTimeText read(String text) throws ConversionException {
    if (unit != null) {
      if (!text.matches("-?\\d{1,15}")) {
        return null;
      }
      LocalDateTime when = START.plus(Long.parseLong(text), unit);
      return new DateTimeText(
          when.toLocalDate(), when.toLocalTime(), unit == ChronoUnit.DAYS ? null : ZoneOffset.UTC);
    }
    ParsePosition position = new ParsePosition(0);
    if (formatter.parseUnresolved(text, position) == null || position.getIndex() < text.length()) {
      return null;
    }
    TemporalAccessor parsed = formatter.parse(text);
    LocalDate date = parsed.query(TemporalQueries.localDate());
    LocalTime time = parsed.query(TemporalQueries.localTime());
    // A field that resolved to neither would be dropped, as hh is without a.
    for (ChronoField field : ChronoField.values()) {
      if (field != ChronoField.ERA
          && parsed.isSupported(field)
          && (field.isDateBased() ? date == null : field.isTimeBased() && time == null)) {
        throw ConversionException.of(
            text,
            "gives no whole date or time by --date-format; its letters are yyyy, MM, dd, HH, mm and"
                + " ss, or hh with a");
      }
    }
    ZoneId offset = parsed.query(TemporalQueries.offset());
    return new DateTimeText(
        date, time, offset != null ? offset : parsed.query(TemporalQueries.zoneId()));
  }
}
