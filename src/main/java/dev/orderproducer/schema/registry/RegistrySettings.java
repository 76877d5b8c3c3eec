package dev.orderproducer.schema.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.lifecycle.Causes;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.settings.ClientSettings;
import dev.orderproducer.settings.Secrets;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLSocketFactory;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/** Where the registry is and how to log in, from the properties that Confluent's clients take. */
public final class RegistrySettings {
  private static final String PREFIX = "schema.registry.";
  private static final Pattern URL = Pattern.compile("(?is)(https?://)(?:(.*)@)?([^@?#\\s]+?)/*");

  /** The addresses, without any login. */
  final List<String> urls = new ArrayList<>();

  private final List<String> loginsInUrls = new ArrayList<>();
  private final Map<String, String> hidden = new HashMap<>();
  private final Map<String, String> properties;

  /** Empty if neither the flag nor a property names a registry. */
  public static Optional<RegistrySettings> of(@Nullable String flag, ClientSettings settings) {
    String list = flag != null ? flag : settings.property(ClientSettings.REGISTRY).orElse("");
    String source = flag != null ? "--registry" : ClientSettings.REGISTRY;
    return list.isBlank()
        ? Optional.empty()
        : Optional.of(new RegistrySettings(source, list, settings.propertiesForRegistry()));
  }

  private RegistrySettings(String source, String list, Map<String, String> properties) {
    this.properties = properties;
    for (String entry : list.strip().split("\\s*,\\s*(?=https?://)", 0)) {
      Matcher url = URL.matcher(entry);
      if (!url.matches() || !isAddress(url.group(1) + url.group(3))) {
        throw new RefusalException(source + " takes a URL such as https://registry.example.com.");
      }
      urls.add(url.group(1) + url.group(3));
      loginsInUrls.add(decoded(requireNonNullElse(url.group(2), "")));
    }
  }

  /**
   * Each address has its own headers. They are made at the first request, so that a run which needs
   * no registry is not refused.
   */
  List<Map<String, String>> headers() {
    refuse(
        "proxy\\.(host|port)",
        ".*",
        "give Java -Dhttps.proxyHost and -Dhttps.proxyPort, as in JAVA_OPTS");
    refuse("request\\.header\\..*", ".*", "put a proxy that adds the header in --registry");
    refuse(
        "context\\.name\\.strategy",
        "(?!.*NullContextNameStrategy).*",
        "end --registry with /contexts/.NAME");
    return loginsInUrls.stream().map(this::headers).toList();
  }

  /** If a flag names the schema, nothing is left for a property to choose. */
  public void refuseOtherWaysToWrite(WireFormat.Part part, boolean schemaIsNamed) {
    refuse(
        part + "\\.schema\\.id\\.serializer",
        "(?!.*PrefixSchemaIdSerializer).*",
        "if the topic's readers also take the id before the bytes, as Confluent's do, that is"
            + " enough");
    if (!schemaIsNamed) {
      refuse(
          "use\\.(latest\\.with\\.metadata|schema\\.guid)",
          ".*",
          "name the version with " + part.flag() + " SUBJECT:VERSION");
    }
  }

  private void refuse(String names, String values, String instead) {
    for (String given : properties.keySet()) {
      String name = given.startsWith(PREFIX) ? given.substring(PREFIX.length()) : given;
      if (name.matches(names)
          && get(name).filter(value -> value.matches("(?s)" + values)).isPresent()) {
        throw new RefusalException(
            "The setting "
                + given
                + " is refused, since order-producer cannot obey it. Remove it; "
                + instead
                + ".");
      }
    }
  }

  boolean normalizes() {
    return get("normalize.schemas").filter("true"::equalsIgnoreCase).isPresent();
  }

  String hide(String text) {
    return Secrets.in(List.of(properties, hidden)).hide(text);
  }

  private Map<String, String> headers(String inUrl) {
    Map<String, String> headers = new HashMap<>();
    String login = login(inUrl);
    String basic = Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    String token = token();
    if (!token.isEmpty() || !login.isEmpty()) {
      headers.put("Authorization", token.isEmpty() ? "Basic " + basic : "Bearer " + token);
    }
    get("bearer.auth.logical.cluster")
        .ifPresent(cluster -> headers.put("target-sr-cluster", cluster));
    get("bearer.auth.identity.pool.id")
        .ifPresent(pool -> headers.put("Confluent-Identity-Pool-Id", pool));
    if (headers.values().stream().anyMatch(value -> !value.matches("[ -~]*"))) {
      throw new RefusalException(
          "A bearer.auth setting holds a line end or another character that HTTP cannot carry.");
    }
    hidden.put(hidden.size() + "password", login.substring(login.indexOf(':') + 1));
    hidden.put(hidden.size() + "token", basic);
    return headers;
  }

  private static boolean isAddress(String url) {
    try {
      return new URI(url).toURL().getPort() <= 65_535;
    } catch (URISyntaxException | MalformedURLException e) {
      return false;
    }
  }

  private static String decoded(String login) {
    try {
      return URLDecoder.decode(login.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      return login;
    }
  }

  private Optional<String> get(String name) {
    return Optional.ofNullable(properties.getOrDefault(PREFIX + name, properties.get(name)))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  private String login(String inUrl) {
    return switch (get("basic.auth.credentials.source").orElse("").toUpperCase(Locale.ROOT)) {
      case "" -> inUrl.isEmpty() ? get("basic.auth.user.info").orElse("") : inUrl;
      case "URL" -> inUrl;
      case "USER_INFO" -> get("basic.auth.user.info").orElse(inUrl);
      case "SASL_INHERIT" -> saslLogin();
      default ->
          throw new RefusalException(
              "basic.auth.credentials.source takes URL, USER_INFO or SASL_INHERIT.");
    };
  }

  private String saslLogin() {
    String jaas =
        get("sasl.jaas.config")
            .orElseThrow(
                () -> new RefusalException("SASL_INHERIT needs a login in sasl.jaas.config."));
    Map<String, ?> options =
        JaasContext.loadClientContext(Map.of("sasl.jaas.config", new Password(jaas)))
            .configurationEntries()
            .get(0)
            .getOptions();
    if (!options.containsKey("username")) {
      throw new RefusalException(
          "SASL_INHERIT needs a user name and password in sasl.jaas.config.");
    }
    return options.get("username") + ":" + options.get("password");
  }

  private String token() {
    Optional<String> token = get("bearer.auth.token");
    if (token.isEmpty()
        && get("bearer.auth.credentials.source")
            .filter(source -> !source.equalsIgnoreCase("STATIC_TOKEN"))
            .isPresent()) {
      throw new RefusalException(
          "The registry is needed, but order-producer cannot log in by this"
              + " bearer.auth.credentials.source; fetch a token, and give it in"
              + " bearer.auth.token.");
    }
    return token.orElse("");
  }

  boolean checksHostName() {
    return !"".equals(properties.get(PREFIX + "ssl.endpoint.identification.algorithm"));
  }

  /** Kafka's own code reads the stores, so they take the same forms as the broker's. */
  Optional<SSLSocketFactory> tls() {
    Map<String, String> ssl = new HashMap<>();
    properties.forEach(
        (name, value) -> {
          if (name.startsWith(PREFIX + "ssl.")) {
            ssl.put(name.substring(PREFIX.length()), value);
          }
        });
    if (ssl.isEmpty()) {
      return Optional.empty();
    }
    try (DefaultSslEngineFactory factory = new DefaultSslEngineFactory()) {
      factory.configure(new ConfigDef().withClientSslSupport().parse(ssl));
      return Optional.of(factory.sslContext().getSocketFactory());
    } catch (KafkaException e) {
      throw new RefusalException(
          "The "
              + PREFIX
              + "ssl settings cannot be used: "
              + hide(e.getMessage() + " (" + Causes.rootMessage(e))
              + ").");
    }
  }

  @Override
  public String toString() {
    return String.join(",", urls);
  }
}
