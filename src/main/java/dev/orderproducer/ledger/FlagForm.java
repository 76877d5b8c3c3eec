package dev.orderproducer.ledger;

import static java.util.stream.Collectors.joining;

import dev.orderproducer.wording.Quoted;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The kinds of value that a {@link LoadFlag} takes. */
enum FlagForm {
  TEXT,
  SWITCH,
  /** True or false, as with {@code --trim} and {@code --no-trim}. */
  NEGATABLE,
  /** A number, of which 0 is the same as leaving the flag out. */
  COUNT,
  /** A text in which {@code \t} stands for a tab. */
  SEPARATOR,
  CHARACTER_OR_WORD,
  CHARSET,
  ZONE,
  /** Words between commas, whose letter case and sequence do not count. */
  WORDS,
  /** Names between commas, whose outer spaces do not count. */
  NAMES,
  /** Any number of OLD=NEW, whose sequence does not count. */
  PAIRS,
  /** NAME=COLUMN,... */
  GROUP;

  Optional<List<String>> normalized(List<String> typed) {
    List<String> values =
        switch (this) {
          case TEXT, NEGATABLE -> typed;
          case SWITCH -> List.of();
          case COUNT -> List.of(Long.valueOf(typed.get(0)).toString());
          case SEPARATOR -> List.of(typed.get(0).replace("\t", "\\t"));
          case CHARACTER_OR_WORD ->
              typed.get(0).length() == 1 ? typed : List.of(typed.get(0).toLowerCase(Locale.ROOT));
          case CHARSET -> List.of(Charset.forName(typed.get(0)).name());
          case ZONE -> List.of(ZoneId.of(typed.get(0)).getId());
          case WORDS ->
              joined(parts(typed).map(word -> word.toLowerCase(Locale.ROOT)).sorted().distinct());
          case NAMES -> joined(parts(typed).map(String::strip));
          case PAIRS ->
              typed.stream()
                  .sorted(Comparator.comparing(pair -> StringUtils.substringBefore(pair, '=')))
                  .toList();
          case GROUP -> List.of(typed.get(0).replaceFirst("^\\s*([^=]*?)\\s*=", "$1="));
        };
    return this == COUNT && values.equals(List.of("0")) ? Optional.empty() : Optional.of(values);
  }

  private static Stream<String> parts(List<String> typed) {
    return typed.stream().flatMap(value -> Stream.of(value.split(",", -1)));
  }

  private static List<String> joined(Stream<String> parts) {
    return List.of(parts.collect(joining(",")));
  }

  String asTyped(String flag, List<String> values) {
    if (this == NEGATABLE && values.equals(List.of("false"))) {
      return "--no-" + flag.substring("--".length());
    }
    return this == SWITCH || this == NEGATABLE
        ? flag
        : values.stream().map(value -> flag + " " + Quoted.forShell(value)).collect(joining(" "));
  }
}
