package dev.orderproducer.settings;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps the values that placeholders gave out of refusals. A placeholder whose value is wrong may
 * point to a password by mistake, and the placeholder is what the user has to look at.
 */
public final class Placeholders {
  /** Kafka's errors quote the values of these settings without their names. */
  private static final String QUOTED_WITHOUT_NAME = ".*ssl\\.\\w+\\.(type|location)|.*\\.classes";

  private record Filled(String written, String value) {}

  private final Map<String, Filled> bySetting = new HashMap<>();

  Placeholders(Map<String, String> written, Map<String, String> resolved) {
    written.forEach(
        (name, text) -> {
          String value = resolved.getOrDefault(name, text);
          if (!value.equals(text)) {
            bySetting.put(name, new Filled(text.strip(), value.strip()));
          }
        });
  }

  /** Returns a setting as the user wrote it, if it has a placeholder. */
  Optional<String> in(String setting) {
    return Optional.ofNullable(bySetting.get(setting)).map(Filled::written);
  }

  /** Shows each setting that a refusal is about as the user wrote it. */
  public String restoreIn(String refusal) {
    String restored = refusal;
    for (var setting : bySetting.entrySet()) {
      if (refusal.contains(setting.getKey()) || setting.getKey().matches(QUOTED_WITHOUT_NAME)) {
        Filled filled = setting.getValue();
        restored = Secrets.replaceWords(restored, Map.of(filled.value(), filled.written()));
      }
    }
    return restored;
  }
}
