package dev.orderproducer.schema.convert;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a text says of a date and a time. A part that it leaves out is null. */
record DateTimeText(@Nullable LocalDate date, @Nullable LocalTime time, @Nullable ZoneId zone) {
  /**
   * Reads ISO with a T or a space, and if allowed 31.12.2026. Null for any other shape. A
   * DateTimeFormatter would take longer than all the rest of a row.
   *
   * @throws DateTimeException for a day or a time that does not exist
   */
  static @Nullable DateTimeText scan(String text, boolean dottedToo) {
    Scanner in = new Scanner(text);
    LocalDate date = null;
    int first = in.number(1, 4);
    if (in.at == 4 && in.skip('-')) {
      int month = in.number(2, 2);
      int day = in.skip('-') ? in.number(2, 2) : -1;
      date = month < 0 || day < 0 ? null : LocalDate.of(first, month, day);
    } else if (dottedToo && in.at <= 2 && first >= 0 && in.skip('.')) {
      int month = in.number(1, 2);
      int year = in.skip('.') ? in.number(4, 4) : -1;
      date = month < 0 || year < 0 ? null : LocalDate.of(year, month, first);
    }
    if (date == null) {
      in.at = 0;
    } else if (in.ended()) {
      return new DateTimeText(date, null, null);
    } else if (!in.skip('T') && !in.skip(' ') && !in.skip('t')) {
      return null;
    }
    LocalTime time = in.time();
    if (time == null) {
      return null;
    }
    if (in.ended()) {
      return new DateTimeText(date, time, null);
    }
    ZoneOffset offset = in.offset();
    return offset == null ? null : new DateTimeText(date, time, offset);
  }

  private static final class Scanner {
    private static final Pattern OFFSET = Pattern.compile("[+-]\\d\\d(:?\\d\\d)?");
    private static final int NANO_DIGITS = 9;

    private final String text;
    private int at;

    Scanner(String text) {
      this.text = text;
    }

    boolean ended() {
      return at == text.length();
    }

    boolean skip(char wanted) {
      boolean there = !ended() && text.charAt(at) == wanted;
      at += there ? 1 : 0;
      return there;
    }

    /** -1 if there are too few digits. */
    int number(int fewest, int most) {
      int start = at;
      int number = 0;
      for (char c;
          at - start < most && !ended() && (c = text.charAt(at)) >= '0' && c <= '9';
          at++) {
        number = 10 * number + (c - '0');
      }
      return at - start < fewest ? -1 : number;
    }

    @Nullable LocalTime time() {
      int hour = number(1, 2);
      int minute = skip(':') ? number(2, 2) : -1;
      boolean hasSeconds = skip(':');
      int second = hasSeconds ? number(2, 2) : 0;
      int nanos = 0;
      if (hasSeconds && (skip('.') || skip(','))) {
        int start = at;
        nanos = number(1, NANO_DIGITS);
        for (int digits = at - start; digits < NANO_DIGITS; digits++) {
          nanos *= 10;
        }
      }
      return hour < 0 || minute < 0 || second < 0 || nanos < 0
          ? null
          : LocalTime.of(hour, minute, second, nanos);
    }

    @Nullable ZoneOffset offset() {
      if (skip('Z')) {
        return ended() ? ZoneOffset.UTC : null;
      }
      String rest = text.substring(at).stripLeading();
      if (rest.equalsIgnoreCase("Z") || rest.equals("UTC")) {
        return ZoneOffset.UTC;
      }
      return OFFSET.matcher(rest).matches() ? ZoneOffset.of(rest) : null;
    }
  }
}
