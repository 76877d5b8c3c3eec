package dev.orderproducer.settings;

import dev.orderproducer.lifecycle.RefusalException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigTransformer;

/**
 * Fills in placeholders such as <code>${env:NAME}</code> with Kafka's config providers. That is
 * done once and before any check, so that we judge the same values that the clients get.
 */
final class ConfigProviders {
  private static final String PROVIDERS = "config.providers";

  private static final String CLASS_OF_ENV =
      "config.providers.env.class=org.apache.kafka.common.config.provider.EnvVarConfigProvider";

  private ConfigProviders() {}

  /** Returns the settings with their values filled in, and without those of the providers. */
  static Map<String, String> resolve(Map<String, String> given) {
    Map<String, String> resolved = new HashMap<>(given);
    if (given.containsKey(PROVIDERS)) {
      try {
        resolved.putAll(new AbstractConfig(new ConfigDef(), given, false).originalsStrings());
      } catch (KafkaException e) {
        throw SettingsCheck.wrongSetting(e, Secrets.in(List.of(given)));
      }
    }
    resolved.keySet().removeIf(name -> name.startsWith(PROVIDERS));
    List<String> providers = List.of(given.getOrDefault(PROVIDERS, "").strip().split("\\s*,\\s*"));
    given
        .keySet()
        .forEach(name -> requireFilledIn(name, given, resolved.getOrDefault(name, ""), providers));
    return resolved;
  }

  /**
   * Kafka leaves a placeholder that it cannot fill, and would then send it as the password. An
   * empty variable would turn a setting off, such as the registry.
   */
  private static void requireFilledIn(
      String name, Map<String, String> given, String resolved, List<String> providers) {
    for (MatchResult placeholder :
        ConfigTransformer.DEFAULT_PATTERN.matcher(given.get(name)).results().toList()) {
      String provider = placeholder.group(1);
      if (!name.startsWith(PROVIDERS)
          && providers.contains(provider)
          && (resolved.isBlank() || resolved.contains(placeholder.group()))) {
        throw new RefusalException(
            "The setting %s needs %s, %s"
                .formatted(name, placeholder.group(), whyEmpty(provider, given)));
      }
      if (!providers.contains(provider) && provider.equals("env")) {
        throw new RefusalException(
            "The setting "
                + name
                + " has a placeholder for an environment variable, but no provider that fills it"
                + " in. Add config.providers=env and "
                + CLASS_OF_ENV
                + ".");
      }
    }
  }

  /** Kafka passes over a provider that has no class. */
  private static String whyEmpty(String provider, Map<String, String> given) {
    String classSetting = PROVIDERS + "." + provider + ".class";
    return given.containsKey(classSetting)
        ? "which has no value. Set it for this process."
        : "but its provider has no class. Add "
            + (provider.equals("env") ? CLASS_OF_ENV : classSetting)
            + ".";
  }
}
