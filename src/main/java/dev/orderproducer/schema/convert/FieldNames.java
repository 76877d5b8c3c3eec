package dev.orderproducer.schema.convert;

import dev.orderproducer.wording.Quoted;
import dev.orderproducer.wording.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds a struct's fields, as their indexes, by the names that an input may call them. */
final class FieldNames {
  static final int NONE = -1;

  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> exact = new HashMap<>();

  private final Map<String, Integer> loose = new HashMap<>();
  private final Map<String, String> advice = new HashMap<>();

  void add(String name, String... others) {
    exact.put(name, names.size());
    loose.merge(loose(name), names.size(), (one, another) -> NONE);
    Stream.of(others).forEach(alias -> exact.putIfAbsent(alias, names.size()));
    names.add(name);
  }

  int exact(String name) {
    return exact.getOrDefault(name, NONE);
  }

  int find(String name) {
    Integer index = exact.get(name);
    return index != null ? index : loose.getOrDefault(loose(name), NONE);
  }

  private static String loose(String name) {
    return StringUtils.replaceChars(StringUtils.deleteWhitespace(name), "_-", "")
        .toLowerCase(Locale.ROOT);
  }

  /** The advice is remembered, since every order may have the same slip. */
  String adviceFor(String unknown) {
    if (advice.size() > Quoted.LISTED) {
      advice.clear();
    }
    return advice.computeIfAbsent(
        unknown,
        name ->
            nearest(name)
                .map(near -> "rename it if it is " + Quoted.of(near))
                .orElseGet(
                    () ->
                        names.isEmpty()
                            ? "remove it"
                            : "rename it to one of " + Quoted.list(names)));
  }

  Optional<String> nearest(String unknown) {
    return Spelling.nearest(unknown, names);
  }
}
