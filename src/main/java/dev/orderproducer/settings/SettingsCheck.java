package dev.orderproducer.settings;

import dev.orderproducer.lifecycle.Causes;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.RefusalException;
import java.nio.file.NoSuchFileException;
import java.security.Security;
import java.security.UnrecoverableKeyException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.security.auth.login.LoginException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.security.JaasContext;

/** Refuses Kafka properties that cannot work, by name, and without quoting a secret. */
final class SettingsCheck {
  private static final String JAAS = "sasl.jaas.config";

  /** The values with which transactions work. */
  private static final Map<String, Rule> RULES =
      Map.of(
          "transactional.id",
          new Rule("(?!)", "use --transactional-id"),
          "partitioner",
          new Rule(
              "(murmur2|consistent|fnv1a)_random",
              "it takes murmur2_random, consistent_random or fnv1a_random"),
          "acks",
          new Rule("all|-1", "transactions need acks=all"),
          "enable.idempotence",
          new Rule("true", "transactions need idempotence"),
          "retries",
          new Rule("0*[1-9]\\d*", "transactions need at least one retry"),
          "max.in.flight.requests.per.connection",
          new Rule("[1-5]", "transactions allow 1 to 5"),
          "transaction.two.phase.commit.enable",
          new Rule("false", "such transactions never time out"));

  private record Rule(String allowed, String reason) {}

  private SettingsCheck() {}

  /** Returns the secrets in the settings. */
  static Secrets run(Map<String, String> user, ClientSettings settings) {
    Secrets given = Secrets.in(List.of(user));
    RULES.forEach(
        (name, rule) -> {
          String value = user.get(name);
          if (value != null && !value.strip().toLowerCase(Locale.ROOT).matches(rule.allowed())) {
            throw new RefusalException(
                "The setting %s=%s is refused; %s."
                    .formatted(name, given.hide(value), rule.reason()));
          }
        });
    user.forEach(SettingsCheck::refusePemForPath);
    Map<String, ?> parsed;
    try {
      parsed = new ProducerConfig(settings.producer(Map.of())).values();
      var unused = new ConsumerConfig(settings.consumer(IsolationLevel.READ_COMMITTED, null));
    } catch (KafkaException e) {
      throw new RefusalException(
          "A Kafka setting is wrong: " + given.hide(Causes.rootMessage(e)) + ".");
    }
    if (parsed.get(JAAS) != null) {
      checkJaas(parsed);
    }
    return Secrets.in(List.of(user, parsed));
  }

  /** Kafka would log the private key as the name of a file that it cannot find. */
  private static void refusePemForPath(String name, String value) {
    if (name.endsWith("store.location") && value.contains("-----BEGIN")) {
      throw new RefusalException(
          "The setting "
              + name
              + " takes the path of a file, but holds that file's text. Give the path itself.");
    }
  }

  /** A guard that is misspelt would guard nothing. */
  static void checkOurOwn(Map<String, String> settings) {
    Map<String, String> allowed =
        Map.of(ClientSettings.CLUSTER_ID, "\\S+", ClientSettings.PROTECTED, "(?i)true|false");
    settings.forEach(
        (name, value) -> {
          if (name.equals(ClientSettings.CLUSTER_ID) && value.isBlank()) {
            throw new RefusalException(
                "The setting "
                    + name
                    + " is empty, so it pins no cluster; give it the id that `order-producer"
                    + " status` shows without it.");
          }
          if (name.matches("(?i)order.?producer\\..*")
              && !value.strip().matches(allowed.getOrDefault(name, "(?!)"))) {
            throw new RefusalException(
                "The setting %s is refused; there are %s, which takes an id, and %s, which takes true or false."
                    .formatted(name, ClientSettings.CLUSTER_ID, ClientSettings.PROTECTED));
          }
        });
  }

  /** Kafka's parse errors quote pieces of the text, and any piece may be the password. */
  private static void checkJaas(Map<String, ?> parsed) {
    try {
      var unused = JaasContext.loadClientContext(parsed);
    } catch (RuntimeException e) {
      throw new RefusalException(
          JAAS
              + " is malformed, or names a login module that Kafka disallows; write the module's"
              + " class, the word required, each option as name=\"value\", and a semicolon, all on"
              + " one line. Within a value, put a backslash before each \" and \\.");
    }
  }

  /**
   * Without code for its mechanism, a client would reconnect until the timeout. A login module
   * brings its code when it is loaded, so ask once a client is built.
   */
  static void checkMechanism(String mechanism) {
    if (!mechanism.equals(mechanism.toUpperCase(Locale.ROOT))
        || Stream.of(Security.getProviders())
            .allMatch(provider -> provider.getService("SaslClientFactory", mechanism) == null)) {
      throw new RefusalException(
          "The setting sasl.mechanism="
              + mechanism
              + " does not go with the login module in sasl.jaas.config. Kafka's modules take"
              + " PLAIN, SCRAM-SHA-256, SCRAM-SHA-512, OAUTHBEARER or GSSAPI.");
    }
  }

  /** Why a client could not be built from settings that looked right. */
  static RuntimeException unusable(Throwable failure, Secrets secrets) {
    String reason =
        Causes.include(failure, NoSuchFileException.class)
            ? "no such file"
            : Causes.include(failure, UnrecoverableKeyException.class)
                ? "its password is wrong"
                : secrets.hide(Causes.rootMessage(failure));
    if (Causes.mention(failure, "'KafkaClient' entry")) {
      return new RefusalException(
          "security.protocol asks for a SASL login; give it in sasl.jaas.config.");
    }
    if (Causes.mention(failure, "No LoginModule found")
        || Causes.include(failure, NoClassDefFoundError.class)) {
      return new RefusalException(
          "A class that the login needs is missing ("
              + reason
              + "); add its jar to the class path.");
    }
    if (Causes.include(failure, LoginException.class)) {
      return new FailureException(
          "The SASL login failed: " + reason.lines().findFirst().orElse("") + ".", failure);
    }
    // The outermost message that is more than a wrapper's, such as the one that names a file.
    String step =
        Causes.of(failure)
            .map(cause -> secrets.hide(String.valueOf(cause.getMessage())))
            .filter(
                text ->
                    !text.matches(
                        "(?s)null|(\\w+\\.)+\\w+: .*|Failed to (create new|construct) .*"))
            .findFirst()
            .orElse(reason);
    return new RefusalException(
        "The Kafka settings cannot be used: "
            + (step.contains(reason) ? step : step + " (" + reason + ")")
            + ".");
  }
}
