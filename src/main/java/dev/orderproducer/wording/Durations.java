package dev.orderproducer.wording;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as flags spell them: {@code 500ms}, {@code 30s}, {@code 2m}. */
public final class Durations {
  /** Keeps every sum of durations within the int of milliseconds that Kafka takes. */
  private static final Duration MAX = Duration.ofHours(24);

  private Durations() {}

  public static Duration parse(String text) {
    Duration duration = parseUnlimited(text);
    if (duration.compareTo(MAX) > 0) {
      throw new IllegalArgumentException("'" + text + "' is longer than the limit of 24h");
    }
    return duration;
  }

  /** For one that is no wait. */
  public static Duration parseUnlimited(String text) {
    Matcher parts = Pattern.compile("(\\d{1,9})(ms|s|m|h|d)").matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a duration such as 500ms, 30s or 2m");
    }
    long amount = Long.parseLong(parts.group(1));
    return switch (parts.group(2)) {
      case "ms" -> Duration.ofMillis(amount);
      case "s" -> Duration.ofSeconds(amount);
      case "m" -> Duration.ofMinutes(amount);
      case "h" -> Duration.ofHours(amount);
      default -> Duration.ofDays(amount);
    };
  }

  public static String format(Duration duration) {
    long millis = duration.toMillis();
    if (millis % 1000 != 0 && millis < 10_000) {
      return millis + "ms";
    }
    return millis % 60_000 == 0 && millis > 0
        ? duration.toMinutes() + "m"
        : duration.toSeconds() + "s";
  }
}
