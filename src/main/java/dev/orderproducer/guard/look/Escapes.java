package dev.orderproducer.guard.look;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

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

  // These are for one character's spelling. In a whole key, they would also match where a letter
  // follows an escaped backslash.
  private static final Pattern OPTIONAL_ESCAPE = Pattern.compile("\\\\[u/]");
  private static final Pattern ESCAPED_ACCENT = Pattern.compile("\\\\u(?!00[0-7])");
  private static final Pattern ACCENT = Pattern.compile("[^\\p{ASCII}]");

  private final Map<String, Set<String>> spellingsByCharacter;
  private final boolean hasOptional;
  private final boolean escapesAccents;
  private final boolean spellsOutAccents;

  Escapes(List<String> keys) {
    Set<String> spellings = keys.stream().flatMap(Escapes::spellingsIn).collect(toSet());
    spellingsByCharacter = spellings.stream().collect(groupingBy(Escapes::characterOf, toSet()));
    hasOptional = spellings.stream().anyMatch(OPTIONAL_ESCAPE.asPredicate());
    escapesAccents = spellings.stream().anyMatch(ESCAPED_ACCENT.asPredicate());
    spellsOutAccents = spellings.stream().anyMatch(ACCENT.asPredicate());
  }

  /** Whether the keys escape more than JSON demands, which our own JSON never does. */
  boolean hasOptional() {
    return hasOptional;
  }

  boolean fit(String key) {
    return (!hasOptional && key.indexOf('\\') < 0) || spellingsIn(key).allMatch(this::fitsSpelling);
  }

  private boolean fitsSpelling(String spelling) {
    Set<String> seen = spellingsByCharacter.get(characterOf(spelling));
    if (seen != null) {
      return seen.contains(spelling);
    }
    // One accent tells how all are written, even those that the topic's keys do not show.
    Pattern otherAccent = escapesAccents ? ACCENT : ESCAPED_ACCENT;
    return escapesAccents == spellsOutAccents || !otherAccent.matcher(spelling).find();
  }

  private static Stream<String> spellingsIn(String key) {
    return CHARACTER.matcher(key).results().map(MatchResult::group);
  }

  private static String characterOf(String spelling) {
    return StringEscapeUtils.unescapeJson(spelling);
  }
}
