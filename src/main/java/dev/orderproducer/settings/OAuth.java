package dev.orderproducer.settings;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What Kafka's stock OAuth login needs beside an ordinary properties file. */
final class OAuth {
  private static final String PREFIX = "sasl.oauthbearer.";
  private static final String ALLOWED = "org.apache.kafka." + PREFIX + "allowed.";

  /** A list that Java was started with is the user's own limit, and stays. */
  private static final Set<String> UNSET =
      Stream.of("urls", "files")
          .filter(list -> System.getProperty(ALLOWED + list) == null)
          .collect(toSet());

  /** Kafka's default validator needs a library that only brokers have. */
  static final Map.Entry<String, String> VALIDATOR =
      Map.entry(
          PREFIX + "jwt.validator.class",
          "org.apache.kafka.common.security.oauthbearer.ClientJwtValidator");

  private OAuth() {}

  /** The lists keep a server's tenants from naming any address. Here the user has named it. */
  static void allowWhatIsNamed(ClientSettings settings) {
    allow("urls", settings, "token.endpoint.url");
    allow(
        "files",
        settings,
        "assertion.file",
        "assertion.private.key.file",
        "assertion.template.file");
  }

  private static void allow(String list, ClientSettings settings, String... names) {
    if (UNSET.contains(list)) {
      System.setProperty(
          ALLOWED + list,
          Stream.of(names)
              .flatMap(name -> settings.property(PREFIX + name).stream())
              .collect(joining(",")));
    }
  }
}
