package dev.orderproducer.cli.options;

import dev.orderproducer.input.CsvOptions;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.wording.Durations;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The ranges of flags' values. picocli puts the flag's name before each complaint. */
public final class FlagTypes {
  private FlagTypes() {}

  private static <T> T require(T value, boolean inRange, String otherwise) {
    if (!inRange) {
      throw new TypeConversionException(otherwise);
    }
    return value;
  }

  private static long number(String text, long least) {
    long number = text.matches("\\d{1,18}") ? Long.parseLong(text) : -1;
    return require(
        number, number >= least, "'" + text + "' is not a whole number of at least " + least);
  }

  public static Duration duration(String text) {
    try {
      return Durations.parse(text);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  /** A count, which may be zero. */
  public static final class NotNegative implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return number(text, 0);
    }
  }

  /** A count of at least one. */
  public static final class Positive implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return (int) Math.min(Integer.MAX_VALUE, number(text, 1));
    }
  }

  static final class Timeout implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      return require(duration(text), !duration(text).isZero(), "it must be above zero");
    }
  }

  /** Any text that is not blank. */
  public static final class Name implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      return require(text, !text.isBlank(), "it cannot be empty");
    }
  }

  /** A name that Kafka takes for a topic. */
  public static final class TopicName implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      Optional<String> problem = Topic.problemWithName(text);
      return require(text, problem.isEmpty(), problem.orElse(""));
    }
  }

  static final class Encoding implements ITypeConverter<Charset> {
    /**
     * Java gives these numbers to IBM's sets, and Python and iconv give them to those of Windows.
     */
    private static final Map<String, String> WINDOWS_SETS =
        Map.of(
            "874", "windows-874", "932", "windows-31j", "949", "windows-949", "950", "windows-950");

    @Override
    public Charset convert(String text) {
      String ofWindows = WINDOWS_SETS.get(text.replaceFirst("(?i)^cp", ""));
      if (ofWindows != null) {
        throw new TypeConversionException(
            "%s names two character sets; give %s for that of Windows, or %s for IBM's. A load that began with %1$s has read IBM's"
                .formatted(text, ofWindows, Charset.forName(text).name()));
      }
      try {
        return Charset.forName(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(
            text + " is unknown; try UTF-8, windows-1252, ISO-8859-1 or UTF-16");
      }
    }
  }

  static final class Separator implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      return require(text.replace("\\t", "\t"), !text.isEmpty(), "it cannot be empty");
    }
  }

  static final class Quote implements ITypeConverter<Character> {
    @Override
    public Character convert(String text) {
      return text.equalsIgnoreCase("none")
          ? CsvOptions.NO_QUOTE
          : require(
                  text,
                  text.length() == 1 && !text.matches("[\\s,;|]"),
                  "it takes one character such as \" or ', or the word none")
              .charAt(0);
    }
  }

  static final class Delimiter implements ITypeConverter<Character> {
    @Override
    public Character convert(String text) {
      String one = new Separator().convert(text);
      return require(
          one.charAt(0),
          one.matches("[^\"\r\n]") && one.length() == 1,
          "it takes one character, or \\t; not a quote or a line end");
    }
  }
}
