package dev.orderproducer.schema.convert;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.problem.Advice;
import dev.orderproducer.schema.convert.FieldType.Chrono;
import java.math.BigDecimal;
import java.text.ParsePosition;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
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

  private static final Pattern COUNT = Pattern.compile("-?\\d{1,19}(\\.\\d{1,9})?");
  private static final Pattern UNAMBIGUOUS_ZONE =
      Pattern.compile("(?i).*(\\b(UTC|GMT|UT)(?![a-z])|(?<![a-z])Z\\b).*");
  private static final List<DateTimeFormatter> ZONE_NAMES =
      List.of(
          DateTimeFormatter.ofPattern("z", Locale.ENGLISH),
          DateTimeFormatter.ofPattern("zzzz", Locale.ENGLISH));
  private static final int MAX_YEARS_AHEAD = 10;

  private final int lastYear;
  private final boolean namesZones;
  private final boolean endsInUtc;
  private final @Nullable ZoneId timeZone;
  private final @Nullable ChronoUnit unit;
  private final DateTimeFormatter formatter;

  /**
   * The pattern is one of Java's, or names a count since 1970.
   *
   * @throws IllegalArgumentException if it is neither
   */
  public DatePattern(String pattern, @Nullable ZoneId timeZone) {
    String letters = pattern.replaceAll("'[^']*'", " ");
    boolean twoDigits = letters.matches(".*(?<![yuY])[yuY]{2}(?![yuY]).*");
    this.lastYear =
        twoDigits ? Year.now(ZoneOffset.UTC).getValue() + MAX_YEARS_AHEAD : Year.MAX_VALUE;
    this.namesZones = letters.matches(".*[zvV].*");
    this.endsInUtc = pattern.matches(".*' ?(Z|UTC|GMT)'");
    if (!EPOCH.containsKey(pattern) && letters.matches(".*(?<!n)n{1,8}(?!n).*")) {
      throw new IllegalArgumentException("a second's fraction is S, not n");
    }
    this.timeZone = timeZone;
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
  @Nullable DateTimeText read(String text, boolean isNumber) throws ConversionException {
    if (unit != null) {
      return isNumber || COUNT.matcher(text).matches() ? count(text, unit) : null;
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
            "gives no whole date or time by --date-format",
            Advice.flag(
                "--date-format", "its letters are yyyy, MM, dd, HH, mm and ss, or hh with a"));
      }
    }
    if (date != null
        && (date.getYear() > lastYear
            || (date.getYear() < 100 && !text.contains("%04d".formatted(date.getYear()))))) {
      throw ConversionException.of(
          text,
          "leaves its century in doubt",
          Advice.of("export the years with four digits")
              .joined(", and ", Advice.flag("--date-format", "give yyyy in --date-format")));
    }
    ZoneId zone = parsed.query(TemporalQueries.zoneId());
    ZoneId offset = parsed.query(TemporalQueries.offset());
    if (offset == null && namesZones && zone != null && date != null && !spellsOut(text, zone)) {
      offset = abbreviated(text, date.atTime(requireNonNullElse(time, LocalTime.MIDNIGHT)));
    }
    return new DateTimeText(date, time, offset != null ? offset : zone);
  }

  /** A quoted Z still means UTC, and a field with no zone counts as if it were in UTC. */
  DateTimeText forField(DateTimeText said, Chrono.Kind kind) {
    if (kind == Chrono.Kind.INSTANT) {
      return endsInUtc && said.zone() == null
          ? new DateTimeText(said.date(), said.time(), ZoneOffset.UTC)
          : said;
    }
    boolean asIfInUtc =
        unit != null && (timeZone == null || timeZone.normalized().equals(ZoneOffset.UTC));
    boolean onlyTime = kind == Chrono.Kind.TIME_OF_DAY && LocalDate.EPOCH.equals(said.date());
    return asIfInUtc ? new DateTimeText(onlyTime ? null : said.date(), said.time(), null) : said;
  }

  private static DateTimeText count(String text, ChronoUnit unit) throws ConversionException {
    BigDecimal[] seconds =
        Numbers.exact(NumberText.ofJson(text), "a number")
            .multiply(BigDecimal.valueOf(unit.getDuration().toMillis(), 3))
            .divideAndRemainder(BigDecimal.ONE);
    LocalDateTime when =
        START
            .plusSeconds(seconds[0].longValueExact())
            .plusNanos(seconds[1].movePointRight(9).longValueExact());
    return new DateTimeText(
        when.toLocalDate(), when.toLocalTime(), unit == ChronoUnit.DAYS ? null : ZoneOffset.UTC);
  }

  private static boolean spellsOut(String text, ZoneId zone) {
    return zone.normalized() instanceof ZoneOffset offset
        ? UNAMBIGUOUS_ZONE.matcher(text).matches() || text.contains(offset.getId())
        : zone.getId().contains("/") && text.contains(zone.getId());
  }

  /**
   * Java takes BST for Bougainville's time, so only {@code --time-zone} can say what a name means.
   */
  private ZoneOffset abbreviated(String text, LocalDateTime local) throws ConversionException {
    for (ZoneOffset offset :
        timeZone == null ? List.<ZoneOffset>of() : timeZone.getRules().getValidOffsets(local)) {
      for (DateTimeFormatter style : ZONE_NAMES) {
        String name = style.format(ZonedDateTime.ofLocal(local, timeZone, offset));
        if (text.matches("(?i).*(?<![a-z])" + Pattern.quote(name) + "(?![a-z]).*")) {
          return offset;
        }
      }
    }
    throw ConversionException.of(
        text,
        "names its zone in a way that several places share",
        Advice.flag(
                "--time-zone",
                "give the --time-zone that has this name at this time, such as Europe/London for"
                    + " BST")
            .or("export the offset"));
  }
}
