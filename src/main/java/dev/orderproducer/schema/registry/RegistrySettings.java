package dev.orderproducer.schema.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.run.Causes;
import dev.orderproducer.run.RefusalException;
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

  final Map<String, String> headers = new HashMap<>();
  final Secrets secrets;
  private final Map<String, String> properties;

  /** Empty if neither the flag nor a property names a registry. */
  public static Optional<RegistrySettings> of(
      @Nullable String flag, Map<String, String> properties) {
    String list = flag != null ? flag : properties.getOrDefault(PREFIX + "url", "");
    return list.isBlank()
        ? Optional.empty()
        : Optional.of(
            new RegistrySettings(flag != null ? "--registry" : PREFIX + "url", list, properties));
  }

  private RegistrySettings(String source, String list, Map<String, String> properties) {
    this.properties = properties;
    String inUrl = "";
    for (String entry : list.strip().split("\\s*,\\s*(?=https?://)", 0)) {
      Matcher url = URL.matcher(entry);
      if (!url.matches() || !isAddress(url.group(1) + url.group(3))) {
        throw new RefusalException(source + " takes a URL such as https://registry.example.com.");
      }
      urls.add(url.group(1) + url.group(3));
      inUrl = url.group(2) == null ? inUrl : decoded(url.group(2));
    }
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
    secrets =
        Secrets.in(
            List.of(
                properties,
                Map.of("password", login.substring(login.indexOf(':') + 1), "token", basic)));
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
    return options.get("username") + ":" + options.get("password");
  }

  private String token() {
    if (get("bearer.auth.credentials.source")
        .filter(source -> !source.equalsIgnoreCase("STATIC_TOKEN"))
        .isPresent()) {
      throw new RefusalException(
          "bearer.auth.credentials.source takes only STATIC_TOKEN; fetch a token, and give it in"
              + " bearer.auth.token.");
    }
    return get("bearer.auth.token").orElse("");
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
              + secrets.hide(e.getMessage() + " (" + Causes.rootMessage(e))
              + ").");
    }
  }

  @Override
  public String toString() {
    return String.join(",", urls);
  }
}
