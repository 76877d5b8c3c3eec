package dev.orderproducer.schema.convert;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.schema.convert.FieldType.Chrono;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Text to dates and times, and back. No part is cut off, and none is guessed. */
final class Dates {
  private static final Pattern RFC_3339 =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)");
  private static final Pattern ISO_WITH_OFFSET =
      Pattern.compile("[\\d-]{10}T\\d\\d:[\\d:.]+(Z|[+-]\\d\\d:\\d\\d)");
  private static final Pattern SPAN =
      Pattern.compile("(-?)(\\d{1,3}):([0-5]\\d):([0-5]\\d(?:\\.\\d{1,9})?)");
  private static final Duration LONGEST_SPAN = Duration.ofHours(839).minusSeconds(1);
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final LocalDateTime START = LocalDate.EPOCH.atStartOfDay();
  private static final int LAST_YEAR = 9999;

  private final @Nullable DatePattern pattern;
  private final @Nullable ZoneId timeZone;

  Dates(ConversionOptions options) {
    this.pattern =
        options.dateFormat() == null
            ? null
            : new DatePattern(options.dateFormat(), options.timeZone());
    this.timeZone = options.timeZone();
  }

  /** A JSON number is in the field's own unit, unless there is a {@code --date-format}. */
  Object convert(String text, boolean isNumber, Chrono type) throws ConversionException {
    if (type.storage() == Chrono.Storage.ZONED_TEXT
        && type.kind() == Chrono.Kind.INSTANT
        && text.matches("-?infinity")) {
      return text;
    }
    if (type.storage() == Chrono.Storage.SPAN && SPAN.matcher(text).matches()) {
      return span(text, type);
    }
    try {
      DateTimeText said = pattern == null ? null : pattern.read(text, isNumber);
      if (pattern == null
          && isNumber
          && (type.storage() == Chrono.Storage.COUNT || type.storage() == Chrono.Storage.SPAN)) {
        return count(text, type);
      }
      boolean isIso = said == null;
      // Beside a pattern, only ISO has just one reading.
      String iso =
          type.storage() == Chrono.Storage.TEXT_WITH_Z && text.endsWith("Z")
              ? StringUtils.chop(text)
              : text;
      said = isIso ? DateTimeText.scan(iso, pattern == null) : said;
      if (said == null) {
        throw unreadable(text);
      }
      said = isIso ? said : requireNonNull(pattern).forField(said, type.kind());
      if (type.storage() == Chrono.Storage.ZONED_TEXT && type.kind() == Chrono.Kind.TIME_OF_DAY) {
        return timeWithOffset(said, text);
      }
      LocalDateTime when = resolve(said, type.kind(), text);
      if (type.storage() == Chrono.Storage.ZONED_TEXT && said.zone() instanceof ZoneOffset offset) {
        return isIso && ISO_WITH_OFFSET.matcher(text).matches()
            ? text
            : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                when.atOffset(ZoneOffset.UTC).withOffsetSameInstant(offset));
      }
      return store(when, type, text, isIso);
    } catch (DateTimeException e) {
      throw ConversionException.of(text, "is no date or time that exists");
    } catch (ArithmeticException e) {
      throw ConversionException.of(text, "is outside the field's range");
    }
  }

  private static Object count(String text, Chrono type) throws ConversionException {
    boolean small =
        type.kind() == Chrono.Kind.DATE
            || (type.kind() == Chrono.Kind.TIME_OF_DAY && type.unit() == ChronoUnit.MILLIS);
    return Numbers.whole(
        NumberText.ofJson(text), small ? FieldType.Whole.INT : FieldType.Whole.LONG);
  }

  private static long span(String text, Chrono type) throws ConversionException {
    Duration span = Duration.parse(SPAN.matcher(text).replaceFirst("$1PT$2H$3M$4S"));
    if (span.abs().compareTo(LONGEST_SPAN) > 0) {
      throw ConversionException.of(text, "is longer than the 838:59:59 that the field holds");
    }
    requireNoFinerThanField(span.toNanosPart(), type, text);
    return span.dividedBy(type.unit().getDuration());
  }

  private static void requireNoFinerThanField(int nanos, Chrono type, String text)
      throws ConversionException {
    if (nanos % type.unit().getDuration().toNanos() != 0) {
      throw ConversionException.of(
          text,
          "is finer than the field, which holds "
              + type.unit().toString().toLowerCase(Locale.ROOT));
    }
  }

  /** Without a date, only a zone that has one offset all year gives the time's. */
  private String timeWithOffset(DateTimeText said, String text) throws ConversionException {
    ZoneId zone = said.zone() != null ? said.zone() : timeZone;
    if (said.date() != null || said.time() == null) {
      throw ConversionException.of(text, "is more than the time of day that the field holds");
    }
    if (zone == null || !(zone.normalized() instanceof ZoneOffset offset)) {
      throw ConversionException.of(
          text, "has no offset", "write it with one, as in 08:05:00+01:00");
    }
    return DateTimeFormatter.ISO_OFFSET_TIME.format(said.time().atOffset(offset));
  }

  private ConversionException unreadable(String text) {
    if (pattern != null) {
      return ConversionException.of(text, "fits neither --date-format nor ISO 8601");
    }
    return text.matches("-?\\d+")
        ? ConversionException.of(
            text,
            "is bare digits",
            Advice.flag(
                "--date-format",
                "give --date-format with their meaning: yyyyMMdd, epoch-days, epoch-seconds or"
                    + " epoch-millis. A spreadsheet's day numbers are none of these, and must be"
                    + " exported as dates"))
        : ConversionException.of(
            text,
            "is not in ISO 8601",
            Advice.flag(
                "--date-format",
                "give its pattern with --date-format, such as dd/MM/yyyy if the day comes first, or"
                    + " MM/dd/yyyy if the month does"));
  }

  /** An instant comes back in UTC. */
  private LocalDateTime resolve(DateTimeText said, Chrono.Kind kind, String text)
      throws ConversionException {
    LocalTime time = requireNonNullElse(said.time(), LocalTime.MIDNIGHT);
    if (kind == Chrono.Kind.TIME_OF_DAY) {
      if (said.date() != null || said.zone() != null) {
        throw ConversionException.of(text, "is more than the time of day that the field holds");
      }
      return LocalDate.EPOCH.atTime(time);
    }
    if (said.date() == null) {
      throw ConversionException.of(text, "has no date");
    }
    LocalDateTime local = said.date().atTime(time);
    if (kind == Chrono.Kind.INSTANT) {
      ZoneId zone = said.zone() != null ? said.zone() : timeZone;
      // Daylight saving may skip or repeat midnight, but a day still has one start.
      if (said.time() == null && zone != null) {
        return LocalDateTime.ofInstant(said.date().atStartOfDay(zone).toInstant(), ZoneOffset.UTC);
      }
      return local.minusSeconds(offset(local, zone, text).getTotalSeconds());
    }
    if (kind == Chrono.Kind.DATE && !time.equals(LocalTime.MIDNIGHT)) {
      throw ConversionException.of(text, "has a time of day, which a date cannot hold");
    }
    if (kind == Chrono.Kind.LOCAL_DATE_TIME && said.zone() != null) {
      throw ConversionException.of(text, "has a time zone, which a local timestamp cannot hold");
    }
    return local;
  }

  private static ZoneOffset offset(LocalDateTime local, @Nullable ZoneId zone, String text)
      throws ConversionException {
    if (zone instanceof ZoneOffset offset) {
      return offset;
    }
    if (zone == null) {
      throw ConversionException.of(
          text,
          "has no time zone",
          Advice.flag(
              "--time-zone",
              "name the one that it is in with --time-zone, such as Europe/Berlin or UTC"));
    }
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.size() != 1) {
      throw ConversionException.of(
          text,
          "is a time that daylight saving "
              + (offsets.isEmpty() ? "skips" : "repeats")
              + " in "
              + zone,
          "write it with its offset");
    }
    return offsets.get(0);
  }

  private static Object store(LocalDateTime when, Chrono type, String text, boolean isIso)
      throws ConversionException {
    long unitNanos = type.unit().getDuration().toNanos();
    int nanos = when.get(ChronoField.NANO_OF_SECOND);
    requireNoFinerThanField(nanos, type, text);
    if (when.getYear() < 1 || when.getYear() > LAST_YEAR) {
      throw ConversionException.of(text, "is outside the years 1 to 9999");
    }
    long seconds = when.toEpochSecond(ZoneOffset.UTC);
    return switch (type.storage()) {
      case FIELDS -> when;
      case TEXT, ZONED_TEXT ->
          type.kind() == Chrono.Kind.INSTANT && isIso && RFC_3339.matcher(text).matches()
              ? text
              : iso(when, type.kind());
      case TEXT_WITH_Z -> iso(when, type.kind()) + "Z";
      case COUNT, SPAN -> {
        if (type.kind() == Chrono.Kind.DATE) {
          yield seconds / SECONDS_PER_DAY;
        }
        // Counted from the nearer second, so that the least count that fits does not overflow.
        long carry = seconds < 0 ? 1 : 0;
        yield Math.addExact(
            Math.multiplyExact(seconds + carry, NANOS_PER_SECOND / unitNanos),
            (nanos - carry * NANOS_PER_SECOND) / unitNanos);
      }
    };
  }

  /** ISO text, or the count itself where that is no time of the years 1 to 9999. */
  static Object toJson(Object value, Chrono type) {
    if (!(value instanceof Long count)) {
      return iso((LocalDateTime) value, type.kind());
    }
    LocalDateTime when = START.plus(count, type.unit());
    boolean shown =
        type.kind() == Chrono.Kind.TIME_OF_DAY
            ? when.toLocalDate().equals(LocalDate.EPOCH)
            : when.getYear() >= 1 && when.getYear() <= LAST_YEAR;
    return shown ? iso(when, type.kind()) : new JsonNumber(count.toString());
  }

  private static String iso(LocalDateTime when, Chrono.Kind kind) {
    return switch (kind) {
      case DATE -> when.toLocalDate().toString();
      case TIME_OF_DAY -> DateTimeFormatter.ISO_LOCAL_TIME.format(when);
      // As Instant spells it, at a fraction of the cost.
      case INSTANT ->
          when + (when.toLocalTime().toNanoOfDay() % (60 * NANOS_PER_SECOND) == 0 ? ":00Z" : "Z");
      case LOCAL_DATE_TIME -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(when);
    };
  }
}
