package dev.orderproducer.settings;

import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.RefusalException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** The user's Kafka properties, checked, between our defaults and the settings that we fix. */
public final class ClientSettings {
  public static final String CLUSTER_ID = "order-producer.cluster.id";
  public static final String PROTECTED = "order-producer.protected";

  /** Half the speed of the slowest link that is meant to work without a flag. */
  public static final long SLOW_BYTES_PER_SECOND = 25_000;

  private static final String BOOTSTRAP = "bootstrap.servers";
  public static final String REGISTRY = "schema.registry.url";

  /**
   * Dropped from the user's properties, so that a file made for other tools can be used as it is.
   */
  private static final Set<String> OURS =
      Set.of(
          "key.serializer",
          "value.serializer",
          "key.deserializer",
          "value.deserializer",
          "isolation.level",
          "group.id",
          "group.instance.id",
          "auto.offset.reset",
          "enable.auto.commit",
          "allow.auto.create.topics",
          "fetch.min.bytes",
          "fetch.max.wait.ms",
          "max.block.ms");

  /** A flag takes the place of each of these. */
  private static final Set<String> OVERRIDDEN_BY_FLAGS =
      Set.of(BOOTSTRAP, REGISTRY, "transaction.timeout.ms", "use.schema.id");

  /** The properties that say how to connect, and are no secret. */
  private static final String QUOTABLE =
      "security\\.protocol|sasl\\.mechanism|ssl\\.\\w+\\.(type|location)";

  /** Kafka's default limit, for a topic that does not tell its own. */
  private static final long USUAL_ORDER_BYTES = 1024 * 1024;

  private final Map<String, String> user;
  private final Bootstrap bootstrap;
  private final Placeholders placeholders;
  private Secrets secrets = Secrets.NONE;
  private final UserSettings resolved;
  private @Nullable String registrysServers;
  private final List<String> connectionFlags = new ArrayList<>();

  private ClientSettings(
      UserSettings resolved,
      Map<String, String> user,
      Bootstrap bootstrap,
      Placeholders placeholders) {
    this.resolved = resolved;
    this.placeholders = placeholders;
    this.user = user;
    this.bootstrap = bootstrap;
  }

  /** The flag beats the properties, which beat the file. */
  public static ClientSettings of(
      @Nullable String bootstrap, @Nullable Path file, Map<String, String> properties) {
    Map<String, String> inFile = file == null ? Map.of() : PropertiesFile.read(file);
    Map<String, String> all = new HashMap<>(inFile);
    all.putAll(properties);
    UserSettings resolved =
        new UserSettings(
            all,
            name ->
                OURS.contains(name)
                    || OVERRIDDEN_BY_FLAGS.contains(name)
                    || isRegistrysLogin(name));
    Map<String, String> given = resolved.values;
    String filesServers =
        inFile.containsKey(REGISTRY) && !properties.containsKey(REGISTRY)
            ? (properties.containsKey(BOOTSTRAP) || !given.containsKey(BOOTSTRAP) ? inFile : given)
                .get(BOOTSTRAP)
            : null;
    Map<String, String> user = new HashMap<>(given);
    user.keySet().removeAll(OURS);
    user.remove(BOOTSTRAP);
    Placeholders placeholders = new Placeholders(all, given);
    ClientSettings settings =
        new ClientSettings(
            resolved,
            user,
            bootstrap != null
                ? Bootstrap.parse("--bootstrap", bootstrap, Optional.empty())
                : Bootstrap.parse(
                    BOOTSTRAP,
                    resolved.get(BOOTSTRAP).orElse("localhost:9092"),
                    placeholders.in(BOOTSTRAP)),
            placeholders);
    if (!user.isEmpty()) {
      try {
        settings.secrets = SettingsCheck.run(user, settings);
      } catch (RefusalException e) {
        throw new RefusalException(placeholders.restoreIn(String.valueOf(e.getMessage())));
      }
    }
    settings.secrets = settings.secrets.and(resolved.provided);
    settings.registrysServers = filesServers;
    if (settings.usesSasl()) {
      OAuth.allowWhatIsNamed(settings);
    }
    SettingsCheck.checkOurOwn(given);
    settings.connectionFlags.addAll(List.of("-b", settings.bootstrap.toString()));
    if (file != null) {
      settings.connectionFlags.addAll(List.of("--command-config", file.toString()));
    }
    new TreeMap<>(properties)
        .forEach(
            (name, value) -> {
              if (name.matches(QUOTABLE)) {
                settings.connectionFlags.addAll(
                    List.of("-X", settings.secrets.hide(name + "=" + value)));
              }
            });
    return settings;
  }

  /**
   * Builds a client. That reads key stores and loads plug-ins, so it can still find a bad setting.
   */
  public <T extends AutoCloseable> T build(Supplier<T> constructor) {
    T client;
    try {
      client = constructor.get();
    } catch (KafkaException | LinkageError e) {
      throw SettingsCheck.unusable(e, secrets);
    }
    try {
      if (usesSasl()) {
        property("sasl.mechanism").ifPresent(SettingsCheck::checkMechanism);
      }
      return client;
    } catch (RefusalException e) {
      Background.close(client);
      throw e;
    }
  }

  public Placeholders placeholders() {
    return placeholders;
  }

  public SuggestedCommands commands() {
    return new SuggestedCommands(connectionFlags);
  }

  public Secrets secrets() {
    return secrets;
  }

  /** All that the user set, also what Kafka's clients do not get, with config providers applied. */
  public Map<String, String> properties() {
    return Collections.unmodifiableMap(resolved.values);
  }

  /** The same, for a run that has a registry and so needs the login to it. */
  public Map<String, String> propertiesForRegistry() {
    resolved.require(ClientSettings::isRegistrysLogin);
    return properties();
  }

  private static boolean isRegistrysLogin(String name) {
    return name.matches(
        "((schema\\.registry\\.)?(basic|bearer)\\.auth|schema\\.registry\\.ssl)\\..*");
  }

  /** A blank property counts as not set. One whose placeholder has no value is refused. */
  public Optional<String> property(String name) {
    return resolved.get(name).map(String::strip).filter(value -> !value.isEmpty());
  }

  /** One environment's schema ids mean other schemas in the next. */
  public boolean hasAnotherClustersRegistry() {
    return registrysServers != null
        && property(CLUSTER_ID).isEmpty()
        && property(REGISTRY).isPresent()
        && !bootstrap.sharesAServerWith(registrysServers);
  }

  public void requireRegistryOfThisCluster() {
    if (hasAnotherClustersRegistry()) {
      throw new RefusalException(
          "The properties file names a registry together with other servers than "
              + bootstrap
              + ", so its schema ids may mean something else here. Use this cluster's file, or name"
              + " its registry with --registry, or if it is the same cluster, pin it with "
              + CLUSTER_ID
              + ".");
    }
  }

  public boolean compresses() {
    return !user.getOrDefault("compression.type", "none").strip().equals("none");
  }

  public boolean usesTls() {
    return protocol().endsWith("SSL");
  }

  public boolean usesSasl() {
    return protocol().startsWith("SASL");
  }

  private String protocol() {
    return user.getOrDefault("security.protocol", "").strip().toUpperCase(Locale.ROOT);
  }

  public Bootstrap bootstrap() {
    return bootstrap;
  }

  /** A number that the user set. */
  public OptionalLong number(String name) {
    String value = property(name).orElse("");
    return value.matches("\\d{1,18}")
        ? OptionalLong.of(Long.parseLong(value))
        : OptionalLong.empty();
  }

  public Map<String, Object> producer(Map<String, Object> defaults) {
    Map<String, Object> settings = over(defaults);
    settings.put("key.serializer", ByteArraySerializer.class);
    settings.put("value.serializer", ByteArraySerializer.class);
    return settings;
  }

  public Map<String, Object> consumer(IsolationLevel isolation, @Nullable String group) {
    return consumer(isolation, group, OptionalLong.empty(), Fetching.BULK);
  }

  public Map<String, Object> consumer(
      IsolationLevel isolation,
      @Nullable String group,
      OptionalLong largestOrder,
      Fetching fetching) {
    // A poll unpacks its records however small they were on the wire, and all must fit the heap.
    long records =
        Runtime.getRuntime().maxMemory() / 4 / Math.max(1, largestOrder.orElse(USUAL_ORDER_BYTES));
    Map<String, Object> tuning = new HashMap<>();
    tuning.put("max.poll.records", (int) Math.max(1, Math.min(10_000, records)));
    tuning.put("fetch.max.bytes", 2 * fetching.bytesPerPartition);
    tuning.put("max.partition.fetch.bytes", fetching.bytesPerPartition);
    tuning.put("fetch.max.wait.ms", fetching.maxWaitMillis);
    if (fetching == Fetching.GLANCE) {
      // A broker sends at least one whole batch, however little was asked for.
      long seconds = largestOrder.orElse(USUAL_ORDER_BYTES) / SLOW_BYTES_PER_SECOND;
      tuning.put("request.timeout.ms", (int) (30_000 + 1000 * seconds));
    }
    Map<String, Object> settings = over(tuning);
    settings.put("key.deserializer", ByteArrayDeserializer.class);
    settings.put("value.deserializer", ByteArrayDeserializer.class);
    settings.put("isolation.level", isolation.toString());
    // Any reset would pass over expired orders without a word.
    settings.put("auto.offset.reset", "none");
    settings.put("enable.auto.commit", false);
    settings.put("allow.auto.create.topics", false);
    if (group != null) {
      settings.put("group.id", group);
    }
    return settings;
  }

  public Map<String, Object> admin(Duration timeout) {
    // A broker that is still starting may not have its name yet.
    Map<String, Object> settings = over(Map.of("bootstrap.resolve.timeout.ms", Integer.MAX_VALUE));
    // The client must keep trying for as long as the run waits.
    long request = number("request.timeout.ms").orElse(30_000);
    settings.put(
        "default.api.timeout.ms", (int) Math.min(Integer.MAX_VALUE, timeout.toMillis() + request));
    return settings;
  }

  private Map<String, Object> over(Map<String, Object> defaults) {
    Map<String, Object> settings = new HashMap<>(defaults);
    settings.put("client.id", "order-producer");
    // Every initTransactions sleeps one backoff, and the metrics cost more than a short run's work.
    settings.put("retry.backoff.ms", 5);
    settings.put("metric.reporters", "");
    settings.put("enable.metrics.push", false);
    if (usesSasl()) {
      settings.put(OAuth.VALIDATOR.getKey(), OAuth.VALIDATOR.getValue());
    }
    settings.putAll(user);
    settings.put(BOOTSTRAP, bootstrap.toString());
    return settings;
  }
}
