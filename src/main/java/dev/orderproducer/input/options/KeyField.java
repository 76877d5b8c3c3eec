package dev.orderproducer.input.options;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** The name given with {@code --key-field}, and how it is matched against the names in a file. */
public record KeyField(String name) {

  /** How many names an error lists. */
  public static final int LISTED = 40;

  private static final int LISTED_CHARS = 60;

  /** Whether a name in the file is this one, apart from letter case and outer spaces. */
  public boolean resembles(String candidate) {
    return candidate.strip().equalsIgnoreCase(name.strip());
  }

  /** Asks the user to choose a key from the names that the file has. */
  public static String askForOne(String kind, List<String> names) {
    return "no key was chosen; give --no-key, or --key-field with one of the "
        + kind
        + " "
        + list(names);
  }

  public static String list(List<String> names) {
    return names.stream()
        .limit(LISTED)
        .map(
            n ->
                n.length() > LISTED_CHARS
                    ? n.substring(0, n.offsetByCodePoints(0, n.codePointCount(0, LISTED_CHARS)))
                        + "..."
                    : n)
        .collect(joining("', '", "'", names.size() > LISTED ? "', ..." : "'"));
  }
}
