package dev.orderproducer.settings;

import dev.orderproducer.lifecycle.RefusalException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The user's properties with their placeholders filled in. A property that a run may not need
 * refuses it only when it is asked for.
 */
final class UserSettings {
  final Map<String, String> values = new HashMap<>();

  /** What to show in place of each text that a config provider has put into the values. */
  final Map<String, String> provided = new HashMap<>();

  private final Map<String, RefusalException> unfilled = new HashMap<>();

  UserSettings(Map<String, String> written, Set<String> mayGoUnused) {
    add(ConfigProviders.resolve(written, name -> !mayGoUnused.contains(name)));
    for (String name : mayGoUnused) {
      try {
        if (written.containsKey(name)) {
          add(ConfigProviders.resolve(written, name::equals));
        }
      } catch (RefusalException e) {
        unfilled.put(name, e);
      }
    }
  }

  private void add(ConfigProviders.Resolved resolved) {
    values.putAll(resolved.settings());
    provided.putAll(resolved.provided());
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
