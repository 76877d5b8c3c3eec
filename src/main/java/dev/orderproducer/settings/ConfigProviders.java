package dev.orderproducer.settings;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.orderproducer.lifecycle.Causes;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.wording.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigTransformer;

/**
 * Fills in placeholders such as <code>${env:NAME}</code> with Kafka's config providers. That is
 * done once and before any check, so that we judge the same values that the clients get.
 */
final class ConfigProviders {
  private static final String PROVIDERS = "config.providers";

  /** Kafka's own providers, under the names that its manual gives them. */
  private static final Map<String, String> USUAL_CLASSES =
      Map.of(
          "env", "org.apache.kafka.common.config.provider.EnvVarConfigProvider",
          "file", "org.apache.kafka.common.config.provider.FileConfigProvider",
          "directory", "org.apache.kafka.common.config.provider.DirectoryConfigProvider");

  private record Placeholder(String setting, String provider, String text) {
    /** What a shell would take for a default may be a secret. */
    String shown() {
      return text.replaceFirst("^(\\$\\{env:\\w*+|.*?(?=:-)).+}$", "$1...}");
    }
  }

  private final Map<String, String> given;
  private final List<String> listed;

  private ConfigProviders(Map<String, String> settings) {
    given = new HashMap<>(settings);
    given.replaceAll((name, value) -> name.startsWith(PROVIDERS) ? value.strip() : value);
    // Kafka would take a space after a comma for a part of the name.
    given.computeIfPresent(PROVIDERS, (name, list) -> list.replaceAll("\\s*,\\s*", ","));
    listed = List.of(given.getOrDefault(PROVIDERS, "").split(","));
  }

  /**
   * Settings with their values filled in, and without those of the providers.
   *
   * @param provided what to show for each value that a provider gave, and for each setting that
   *     holds one
   */
  record Resolved(Map<String, String> settings, Map<String, String> provided) {}

  /** Resolves the settings of these names, whatever is wrong with the others. */
  static Resolved resolve(Map<String, String> settings, Predicate<String> names) {
    Map<String, String> chosen = new HashMap<>(settings);
    chosen.keySet().removeIf(name -> !name.startsWith(PROVIDERS) && !names.test(name));
    return new ConfigProviders(chosen).resolve();
  }

  private Resolved resolve() {
    List<Placeholder> placeholders = placeholders();
    placeholders.forEach(this::requireProvider);
    Map<String, String> values = given.containsKey(PROVIDERS) ? valuesOf(placeholders) : Map.of();
    Map<String, String> resolved = new HashMap<>(given);
    resolved.keySet().removeIf(name -> name.startsWith(PROVIDERS));
    placeholders.forEach(
        placeholder -> requireValue(placeholder, values.getOrDefault(placeholder.text(), "")));
    resolved.replaceAll((name, text) -> fillIn(text, values));
    Map<String, String> provided = new HashMap<>();
    for (Placeholder placeholder : placeholders) {
      formsOf(fillIn(placeholder.text(), values))
          .forEach(form -> provided.put(form.strip(), placeholder.shown()));
      provided.putIfAbsent(
          requireNonNull(resolved.get(placeholder.setting())).strip(), Secrets.HIDDEN);
    }
    return new Resolved(resolved, provided);
  }

  /** Kafka may print a value as it is, as the items of a list, or as a path. */
  private static Stream<String> formsOf(String value) {
    return Stream.concat(
        Stream.of(value, value.replaceAll("/+", "/")), Stream.of(value.split(",")));
  }

  private static String fillIn(String text, Map<String, String> values) {
    return ConfigTransformer.DEFAULT_PATTERN
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    withoutLineEnd(values.getOrDefault(found.group(), found.group()))));
  }

  /** A secret that was saved with an editor or with echo has a line end, which is no part of it. */
  private static String withoutLineEnd(String value) {
    return value.replaceFirst("\\A([^\\r\\n]*+)[\\r\\n]++\\z", "$1");
  }

  /** Text that only looks like a placeholder, as a password may, names no provider. */
  private List<Placeholder> placeholders() {
    return given.entrySet().stream()
        .filter(setting -> !setting.getKey().startsWith(PROVIDERS))
        .flatMap(
            setting ->
                ConfigTransformer.DEFAULT_PATTERN
                    .matcher(setting.getValue())
                    .results()
                    .map(found -> new Placeholder(setting.getKey(), found.group(1), found.group())))
        .filter(found -> isKnown(found.provider()) || meantProvider(found).isPresent())
        .toList();
  }

  private boolean isKnown(String provider) {
    return listed.contains(provider)
        || USUAL_CLASSES.containsKey(provider)
        || given.containsKey(classSetting(provider));
  }

  /** The listed provider of whose name the placeholder has a misspelling. */
  private Optional<String> meantProvider(Placeholder placeholder) {
    return given.containsKey(PROVIDERS) && !isKnown(placeholder.provider())
        ? Spelling.nearest(placeholder.provider(), listed)
        : Optional.empty();
  }

  private static String classSetting(String provider) {
    return PROVIDERS + "." + provider + ".class";
  }

  /** Kafka leaves a placeholder that it cannot fill, and would then send it as the password. */
  private void requireProvider(Placeholder placeholder) {
    Optional<String> meant = meantProvider(placeholder);
    if (meant.isPresent()) {
      throw new RefusalException(
          "The setting %s has a placeholder for a provider that %s does not list. The nearest is %s."
              .formatted(placeholder.setting(), PROVIDERS, meant.get()));
    }
    String provider = placeholder.provider();
    List<String> steps = new ArrayList<>();
    if (!listed.contains(provider)) {
      String others = given.getOrDefault(PROVIDERS, "");
      steps.add(PROVIDERS + "=" + (others.isEmpty() ? "" : others + ",") + provider);
    }
    if (!given.containsKey(classSetting(provider))) {
      steps.add(classSetting(provider) + "=" + USUAL_CLASSES.getOrDefault(provider, "CLASS"));
    }
    if (!steps.isEmpty()) {
      throw new RefusalException(
          "The setting %s has a placeholder, but no provider that fills it in. Set %s."
              .formatted(placeholder.setting(), String.join(" and ", steps)));
    }
  }

  /** Kafka does not say which placeholder has failed, so a failure is asked about in parts. */
  private Map<String, String> valuesOf(List<Placeholder> placeholders) {
    try {
      return filledInByKafka(placeholders);
    } catch (RuntimeException ofAll) {
      requireProvidersStart();
      placeholders.forEach(this::requireReadable);
      throw new RefusalException("A provider in config.providers fails (" + reason(ofAll) + ").");
    }
  }

  private void requireProvidersStart() {
    try {
      var unused = filledInByKafka(List.of());
    } catch (RuntimeException e) {
      throw new RefusalException(
          "A provider in config.providers does not start (%s). Check that its class is a provider on the class path%s."
              .formatted(
                  reason(e),
                  parametersOf("[^.]+").map(name -> ", and check " + name).collect(joining())));
    }
  }

  private void requireReadable(Placeholder placeholder) {
    try {
      var unused = filledInByKafka(List.of(placeholder));
    } catch (RuntimeException e) {
      throw new RefusalException(
          "The setting %s needs %s, which its provider cannot read (%s). Write it as ${env:NAME} or ${file:PATH:KEY}, without a default. Save such a file in UTF-8, and double each backslash in it."
              .formatted(placeholder.setting(), placeholder.shown(), reason(e)));
    }
  }

  private String reason(RuntimeException failure) {
    return Secrets.in(List.of(given))
        .hide(Causes.rootMessage(failure).lines().findFirst().orElse(""));
  }

  private Stream<String> parametersOf(String providerPattern) {
    return given.keySet().stream()
        .filter(name -> name.matches(PROVIDERS + "\\." + providerPattern + "\\.param\\..*"))
        .sorted();
  }

  /**
   * Kafka gets each placeholder as a setting of its own, so the result has its value by its text.
   */
  private Map<String, String> filledInByKafka(List<Placeholder> placeholders) {
    Map<String, String> asked = new HashMap<>(given);
    asked.keySet().removeIf(name -> !name.startsWith(PROVIDERS));
    placeholders.forEach(placeholder -> asked.put(placeholder.text(), placeholder.text()));
    return new AbstractConfig(new ConfigDef(), asked, false).originalsStrings();
  }

  /** An empty variable would turn a setting off, such as the registry. */
  private void requireValue(Placeholder placeholder, String value) {
    if (!value.isBlank() && !value.equals(placeholder.text())) {
      return;
    }

    throw new RefusalException(
        "The setting %s needs %s, which has no value. %s%s."
            .formatted(
                placeholder.setting(),
                placeholder.shown(),
                placeholder.provider().equals("env")
                    ? "Set the variable for this process"
                    : "Put the value where the placeholder points",
                parametersOf(Pattern.quote(placeholder.provider()))
                    .map(name -> ", and check that " + name + " allows it")
                    .findFirst()
                    .orElse("")));
  }
}
