package dev.orderproducer.schema.jsonschema;

import com.networknt.schema.regex.RegularExpression;
import dev.orderproducer.schema.BadSchemaException;
import dev.orderproducer.wording.Quoted;
import java.util.regex.Pattern;

/** A schema's patterns, in time that grows with the text and no faster. */
final class Patterns {
  private static final int MAX_STEPS = 1_000_000;
  private static final int MAX_STEPS_A_CHARACTER = 100;

  private Patterns() {}

  static RegularExpression compile(String regex) {
    // Neither library knows these two spellings of ECMAScript's.
    String common =
        regex
            .replaceAll(
                "(?<!\\\\)((?:\\\\\\\\)*+)\\\\u(?![dD][89a-fA-F])(\\p{XDigit}{4})", "$1\\\\x{$2}")
            .replace("{Letter}", "{L}");
    try {
      com.google.re2j.Pattern linear = com.google.re2j.Pattern.compile(common);
      return text -> linear.matcher(text).find();
    } catch (com.google.re2j.PatternSyntaxException e) {
      Pattern backtracking = Pattern.compile(common);
      return text -> withinLimits(backtracking, text);
    }
  }

  /**
   * Look-around and back-references need Java's engine. Where that gives up, nothing is known of
   * the order.
   */
  private static boolean withinLimits(Pattern pattern, String text) {
    try {
      return pattern.matcher(new Metered(text)).find();
    } catch (StackOverflowError | TooManyStepsException e) {
      throw new BadSchemaException(
          "its pattern %s is too costly to try on %s; write it without look-around and back-references"
              .formatted(Quoted.of(pattern.pattern()), Quoted.of(text)));
    }
  }

  private static final class TooManyStepsException extends RuntimeException {}

  private static final class Metered implements CharSequence {
    private final String text;
    private long stepsLeft;

    Metered(String text) {
      this.text = text;
      stepsLeft = MAX_STEPS + (long) MAX_STEPS_A_CHARACTER * text.length();
    }

    @Override
    public char charAt(int index) {
      if (--stepsLeft < 0) {
        throw new TooManyStepsException();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
