package dev.orderproducer.settings;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.types.Password;

/**
 * The secrets in the user's settings, and their removal from any text that Kafka's client wrote.
 */
public final class Secrets {
  public static final Secrets NONE = new Secrets(List.of(), Map.of());

  static final String HIDDEN = "[hidden]";
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i).*(password|passphrase|secret|token|credential|user\\.info|key)$");
  private static final Pattern OPTION =
      Pattern.compile("([\\w.-]+)\\s*=\\s*(?:\"((?:\\\\.|[^\"])*+)\"|'([^']*)'|([^\\s;]+))");
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?i)((?:password|passphrase|secret|user\\.info|auth\\.token)\\s*=\\s*)(\"[^\"]*\"|\\S+)");

  private static final Pattern JSON_WEB_TOKEN = Pattern.compile("eyJ[\\w-]+\\.[\\w-]+\\.[\\w-]*");
  private static final Pattern LOGIN_IN_URL = Pattern.compile("://\\S*@");

  private final List<String> values;

  private final Map<String, String> provided;

  private Secrets(List<String> values, Map<String, String> provided) {
    this.values = values;
    this.provided = provided;
  }

  /** Adds what config providers gave. It may be as short as a number, so only whole words count. */
  Secrets and(Map<String, String> shownForProvided) {
    return new Secrets(values, Map.copyOf(shownForProvided));
  }

  /** Replaces whole words in one pass, so that no replacement is searched again. */
  static String replaceWords(String text, Map<String, String> replacements) {
    List<String> words = longestFirst(replacements.keySet());
    return words.isEmpty()
        ? text
        : Pattern.compile(
                words.stream().map(Pattern::quote).collect(joining("|", "(?<!\\w)(", ")(?!\\w)")))
            .matcher(text)
            .replaceAll(
                word -> Matcher.quoteReplacement(requireNonNull(replacements.get(word.group()))));
  }

  /** The settings may be as the user gave them, or as Kafka parsed them. */
  public static Secrets in(List<Map<String, ?>> settings) {
    Set<String> values = new HashSet<>();
    settings.forEach(
        map ->
            map.forEach(
                (name, value) -> {
                  if (value instanceof Password password) {
                    values.add(password.value());
                    values.addAll(inOptions(password.value()));
                  } else if (value instanceof String text && SECRET_NAME.matcher(name).matches()) {
                    values.add(text);
                  }
                }));
    return new Secrets(longestFirst(values), Map.of());
  }

  /** In this sequence, one secret inside another leaves no remainder. */
  private static List<String> longestFirst(Set<String> values) {
    return values.stream()
        .filter(value -> !value.isBlank())
        .sorted(Comparator.comparingInt(String::length).reversed())
        .toList();
  }

  private static List<String> inOptions(String jaas) {
    return OPTION
        .matcher(jaas)
        .results()
        .filter(option -> SECRET_NAME.matcher(option.group(1)).matches())
        .flatMap(option -> Stream.of(option.group(2), option.group(3), option.group(4)))
        .filter(Objects::nonNull)
        .toList();
  }

  public String hide(String text) {
    String hidden =
        JSON_WEB_TOKEN
            .matcher(text)
            .replaceAll(HIDDEN)
            .replaceAll("(https?://[^\\s?]*\\?)\\S+", "$1" + HIDDEN);

    for (String value : values) {
      hidden = hidden.replace(value, HIDDEN);
    }
    return replaceWords(withoutAssignments(hidden), provided);
  }

  /**
   * Hides what follows "password=" and the like, as in an argument that missed its {@code -X}, and
   * the login in a URL.
   */
  public static String withoutAssignments(String text) {
    String hidden =
        text.indexOf('@') < 0 ? text : LOGIN_IN_URL.matcher(text).replaceAll("://" + HIDDEN + "@");
    return hidden.indexOf('=') < 0 ? hidden : ASSIGNMENT.matcher(hidden).replaceAll("$1" + HIDDEN);
  }
}
