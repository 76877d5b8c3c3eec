package dev.orderproducer.cli.options;

import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.report.Terminal;
import dev.orderproducer.settings.ClientSettings;
import dev.orderproducer.settings.PropertiesFile;
import dev.orderproducer.settings.UnknownNames;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The flags of every command. They may stand before or after its name. */
public final class CommonOptions {
  enum Output {
    TEXT,
    JSON
  }

  private final List<String> properties = new ArrayList<>();
  private final Set<String> profiles = new HashSet<>();

  @Option(
      names = {"-b", "--bootstrap", "--bootstrap-server"},
      paramLabel = "HOST:PORT",
      scope = ScopeType.INHERIT,
      description = "The cluster. Default: localhost:9092.")
  @Nullable String bootstrap;

  @Option(
      names = "--command-config",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "Kafka client properties: TLS, SASL, compression.")
  @Nullable Path commandConfig;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      converter = FlagTypes.Name.class,
      scope = ScopeType.INHERIT,
      description = "Short for --command-config ~/.config/order-producer/NAME.properties.")
  void setProfile(@Nullable String name) {
    // Before and after a command's name, the second would win, and the first one's guards be lost.
    Stream.ofNullable(name).forEach(profiles::add);
  }

  @Option(
      names = "--yes",
      scope = ScopeType.INHERIT,
      description = "Write or fence although the properties say that the cluster is protected.")
  public boolean yes;

  @Option(
      names = "--registry",
      paramLabel = "URL",
      converter = FlagTypes.Name.class,
      scope = ScopeType.INHERIT,
      description = "The schema registry. Beats schema.registry.url.")
  public @Nullable String registry;

  /** A method, because picocli would replace a field's list on passing a command's name. */
  @Option(
      names = {"-X", "--command-property"},
      paramLabel = "K=V",
      scope = ScopeType.INHERIT,
      description = "One Kafka client property. Beats the file.")
  void addProperties(List<String> soFar) {
    properties.addAll(soFar);
  }

  @Option(
      names = "--timeout",
      converter = FlagTypes.Timeout.class,
      paramLabel = "DURATION",
      scope = ScopeType.INHERIT,
      description = "How long to wait for the cluster, such as 500ms, 30s or 2m. Default: 15s.")
  Duration timeout = Duration.ofSeconds(15);

  @Option(
      names = {"-o", "--output"},
      paramLabel = "text|json",
      scope = ScopeType.INHERIT,
      description = "What stdout carries. Default: text.")
  Output output = Output.TEXT;

  @Option(
      names = {"-q", "--quiet"},
      scope = ScopeType.INHERIT,
      description = "Print only errors and warnings about your data on stderr.")
  boolean quiet;

  @Option(
      names = {"-v", "--verbose"},
      scope = ScopeType.INHERIT,
      description = "Add Kafka's log, stack traces and every problem in the input.")
  boolean verbose;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show help: -h in short, and --help in full.")
  public boolean help;

  public Terminal.Style style() {
    return new Terminal.Style(output == Output.JSON, quiet, verbose);
  }

  public Duration timeout() {
    return timeout;
  }

  public Optional<Path> propertiesFile() {
    Usage.require(
        profiles.size() + (commandConfig == null ? 0 : 1) <= 1,
        "Give one --profile or --command-config, not two.");
    return profiles.stream()
        .findAny()
        .map(PropertiesFile::ofProfile)
        .or(() -> Optional.ofNullable(commandConfig));
  }

  public ClientSettings settings(Notes notes) {
    Map<String, String> given = new HashMap<>();
    for (String property : properties) {
      Map.Entry<String, String> pair = Usage.pair("-X NAME=VALUE", property);
      given.put(pair.getKey().strip(), pair.getValue());
    }
    ClientSettings settings = ClientSettings.of(bootstrap, propertiesFile().orElse(null), given);
    UnknownNames.mention(settings, given.keySet(), notes);
    return settings;
  }
}
