package dev.orderproducer.settings;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.lifecycle.RefusalException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The user's properties with their placeholders filled in. A property that a run may not need
 * refuses it only when it is asked for.
 */
final class UserSettings {
  final Map<String, String> values = new HashMap<>();

  /** What to show in place of each text that a config provider has put into the values. */
  final Map<String, String> provided = new HashMap<>();

  private final Map<String, RefusalException> unfilled = new HashMap<>();

  UserSettings(Map<String, String> written, Predicate<String> mayGoUnused) {
    add(ConfigProviders.resolve(written, mayGoUnused.negate()));
    for (String name : written.keySet().stream().filter(mayGoUnused).toList()) {
      try {
        add(ConfigProviders.resolve(written, name::equals));
      } catch (RefusalException e) {
        unfilled.put(name, e);
      }
    }
  }

  private void add(ConfigProviders.Resolved resolved) {
    values.putAll(resolved.settings());
    provided.putAll(resolved.provided());
  }

  /** Refuses these properties if a placeholder in one could not be filled in. */
  void require(Predicate<String> names) {
    for (String name : new TreeSet<>(unfilled.keySet())) {
      if (names.test(name)) {
        throw requireNonNull(unfilled.get(name));
      }
    }
  }

  /** Refuses a property whose placeholder could not be filled in. */
  Optional<String> get(String name) {
    RefusalException why = unfilled.get(name);
    if (why != null) {
      throw why;
    }
    return Optional.ofNullable(values.get(name));
  }
}
