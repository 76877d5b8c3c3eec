package dev.orderproducer.ledger;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Those of a run's flags that the {@link LoadFlag table} names, each with its values. */
public record Flags(SortedMap<LoadFlag, List<String>> given) {
  public static final Flags NONE = new Flags(Collections.emptySortedMap());

  /** Takes the values of any flags by their names, as they were typed. */
  public static Flags of(Map<String, List<String>> typed) {
    SortedMap<LoadFlag, List<String>> given = new TreeMap<>();
    for (LoadFlag flag : LoadFlag.values()) {
      Optional.ofNullable(typed.get(flag.flag))
          .flatMap(flag::normalized)
          .ifPresent(values -> given.put(flag, values));
    }
    return new Flags(given);
  }

  public Optional<List<String>> valuesOf(LoadFlag flag) {
    return Optional.ofNullable(given.get(flag));
  }

  /** Several values have commas between them. */
  public Optional<String> valueOf(LoadFlag flag) {
    return valuesOf(flag).map(values -> String.join(",", values));
  }

  public boolean has(LoadFlag flag) {
    return given.containsKey(flag);
  }

  public boolean readEnvelopes() {
    return valueOf(LoadFlag.FORMAT).equals(Optional.of("envelope"));
  }

  public boolean keyHasSeveralFields() {
    return valuesOf(LoadFlag.KEY_FIELD).filter(fields -> fields.size() > 1).isPresent();
  }

  /** A later run's flags, together with the overrides that it does not repeat. */
  public Flags followedBy(Flags later) {
    return only(flag -> flag.role == LoadFlag.Role.OVERRIDE).plus(later);
  }

  public Flags plus(Flags others) {
    SortedMap<LoadFlag, List<String>> all = new TreeMap<>(given);
    all.putAll(others.given);
    return new Flags(all);
  }

  public Flags keptBy(Terms.Kind kind) {
    return only(flag -> flag.isKeptBy(kind));
  }

  public Flags only(Predicate<LoadFlag> wanted) {
    SortedMap<LoadFlag, List<String>> kept = new TreeMap<>(given);
    kept.keySet().removeIf(wanted.negate());
    return new Flags(kept);
  }

  /** Spells some flags as they are typed, and names those of them that are not given. */
  public String asTyped(List<LoadFlag> flags) {
    String present =
        flags.stream()
            .flatMap(flag -> valuesOf(flag).map(flag::asTyped).stream())
            .collect(joining(" "));
    String absent =
        flags.stream()
            .filter(flag -> !given.containsKey(flag))
            .map(flag -> flag.flag)
            .collect(joining(" or "));
    return absent.isEmpty() ? present : present + (present.isEmpty() ? "no " : " and no ") + absent;
  }
}
