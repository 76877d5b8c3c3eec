package dev.orderproducer.wording;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Users' names and values in messages, cut to a length that can be read. */
public final class Quoted {
  /** How many names a message lists. */
  public static final int LISTED = 40;

  private static final int MAX_CHARS = 60;

  private Quoted() {}

  public static String of(String text) {
    return "'"
        + (text.length() > MAX_CHARS
            ? text.substring(0, text.offsetByCodePoints(0, text.codePointCount(0, MAX_CHARS)))
                + "..."
            : text)
        + "'";
  }

  /** Quotes one word for a shell, if it needs that. */
  public static String forShell(String word) {
    return word.matches("[\\w.,:/@+=-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  public static String list(List<String> names) {
    return names.stream()
        .limit(LISTED)
        .map(Quoted::of)
        .collect(joining(", ", "", names.size() > LISTED ? ", ..." : ""));
  }
}
