package dev.orderproducer.check.look;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Which characters a topic's JSON keys escape. Each JSON library has its own habits in that. */
final class Escapes {
  /** Matches a character as JSON spells it, except for a quotation mark that bounds a string. */
  private static final Pattern CHARACTER = Pattern.compile("\\\\u\\p{XDigit}{4}|\\\\[^u]|[^\"]");

  private static final Pattern OPTIONAL_ESCAPE = Pattern.compile("\\\\[u/]");
  private static final Pattern ESCAPED_ACCENT = Pattern.compile("\\\\u(?!00[0-7])");
  private static final Pattern ACCENT = Pattern.compile("[^\\p{ASCII}]");

  private final Map<String, Set<String>> spellingsByCharacter = new HashMap<>();
  private final boolean hasOptional;
  private final boolean escapesAccents;
  private final boolean spellsOutAccents;

  Escapes(List<String> keys) {
    keys.stream()
        .flatMap(Escapes::spellingsIn)
        .forEach(
            spelling ->
                spellingsByCharacter
                    .computeIfAbsent(characterOf(spelling), unused -> new HashSet<>())
                    .add(spelling));
    hasOptional = keys.stream().anyMatch(OPTIONAL_ESCAPE.asPredicate());
    escapesAccents = keys.stream().anyMatch(ESCAPED_ACCENT.asPredicate());
    spellsOutAccents = keys.stream().anyMatch(ACCENT.asPredicate());
  }

  /** Whether the keys escape more than JSON demands, which our own JSON never does. */
  boolean hasOptional() {
    return hasOptional;
  }

  boolean fit(String key) {
    if (!hasOptional && key.indexOf('\\') < 0) {
      return true;
    }
    // One accent tells how all are written, even those that the topic's keys do not show.
    Pattern otherAccent = escapesAccents ? ACCENT : ESCAPED_ACCENT;
    return (escapesAccents == spellsOutAccents || !otherAccent.matcher(key).find())
        && spellingsIn(key).allMatch(this::fitsSpelling);
  }

  private boolean fitsSpelling(String spelling) {
    Set<String> seen = spellingsByCharacter.get(characterOf(spelling));
    return seen == null || seen.contains(spelling);
  }

  private static Stream<String> spellingsIn(String key) {
    return CHARACTER.matcher(key).results().map(MatchResult::group);
  }

  private static String characterOf(String spelling) {
    return StringEscapeUtils.unescapeJson(spelling);
  }
}
