package dev.orderproducer.diagnose;

import static dev.orderproducer.testing.Await.SHORT_TIMEOUT;
import static dev.orderproducer.testing.SecuredBroker.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Identity;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.Recipes;
import dev.orderproducer.testing.SecondLane;
import dev.orderproducer.testing.SecuredBroker;
import dev.orderproducer.testing.SecuredBroker.Listener;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.config.provider.DirectoryConfigProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** TLS and SASL, set up rightly and wrongly. */
@Tag(Shared.OWN_BROKER)
@SecondLane
class SecurityIT {
  private static final SecuredBroker BROKER = SecuredBroker.INSTANCE;

  private static List<Object> flags(Listener listener) {
    return BROKER.flags(listener, "root");
  }

  private static List<Object> sample(Listener listener) {
    return List.of(flags(listener), "--sample");
  }

  @ParameterizedTest
  @EnumSource(Listener.class)
  void producingLoadingAndConsumingWork(Listener listener) {
    String topic = BROKER.kafka.topic();
    List<Object> flags = List.of(flags(listener), "-t", topic);
    List<Object> load =
        List.of(flags, "--order", "b=2", "--load-id", Kafka.unique("load"), "-o", "json");
    Invoked.run(flags, "--order", "a=1").commits();
    assertThat(Invoked.run(load).exits(0).outcome()).isEqualTo("committed");
    assertThat(Invoked.run(load).exits(0).outcome()).isEqualTo("already-loaded");
    assertThat(Invoked.run("consume", flags).exits(0).lines()).containsExactly("a\t1", "b\t2");
    assertThat(BROKER.kafka.committed(topic)).containsExactly("a=1", "b=2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xmx128m", "-Xmx1g"})
  void plaintextToATlsPortIsNamed(String heap) throws IOException {
    Ended run =
        Launched.withJvm(
                List.of(heap), "-b", BROKER.address(Listener.TLS), "--timeout", SHORT_TIMEOUT)
            .end();
    run.exits(1).says("speaks TLS", "security.protocol");
  }

  @Test
  void tlsToAPlaintextPortIsNamed() {
    Invoked.run(sample(Listener.TLS), "-b", BROKER.kafka.bootstrap(), "--timeout", SHORT_TIMEOUT)
        .exits(1)
        .says("hangs up on a TLS handshake", "security.protocol");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--order=a=1", "consume", "status"})
  void anUntrustedCertificateIsNamedByEveryCommand(String command) {
    Invoked.run(command, "-b", BROKER.address(Listener.TLS), "-X", "security.protocol=SSL")
        .exits(1)
        .says("is not trusted", "ssl.truststore.location");
  }

  @Test
  void aCertificateForAnotherHostIsNamed() {
    Invoked.run(
            sample(Listener.TLS),
            "-b",
            BROKER.address(Listener.TLS).replace("localhost", "127.0.0.1"))
        .exits(1)
        .says("is for another host");
  }

  @Test
  void aMissingClientCertificateIsNamed() {
    Invoked.run(sample(Listener.TLS), "-b", BROKER.address(Listener.MUTUAL))
        .exits(1)
        .says("client certificate", "ssl.keystore.location");
  }

  @Test
  void missingSaslSettingsAreNamed() {
    Invoked plain = Invoked.start("-b", BROKER.address(Listener.SCRAM), "--timeout", SHORT_TIMEOUT);
    plain.end().exits(1).says("needs a SASL login", "SASL_PLAINTEXT", "sasl.jaas.config");
    Invoked.run(
            sample(Listener.TLS),
            "-b",
            BROKER.address(Listener.SCRAMTLS),
            "--timeout",
            SHORT_TIMEOUT)
        .exits(1)
        .says("needs a SASL login", "SASL_SSL");
    Invoked.run("-b", BROKER.address(Listener.SCRAM), "-X", "security.protocol=SASL_PLAINTEXT")
        .exits(2)
        .says("give it in sasl.jaas.config");
  }

  @Test
  void wrongSaslSettingsAreNamed() {
    List<Object> flags = sample(Listener.SCRAM);
    Invoked.run(flags, "-X", "sasl.jaas.config=" + SecuredBroker.login("root", "wrong"))
        .exits(1)
        .says("rejected the SASL login", "password");
    Invoked.run(flags, "-X", "sasl.mechanism=SCRAM-SHA-512")
        .exits(1)
        .says("sasl.mechanism", "SCRAM-SHA-256");
    Invoked.run(flags, "-b", BROKER.kafka.bootstrap()).exits(1).says("expects no SASL login");
    Invoked.run(flags, "-X", "sasl.jaas.config=org.example.Login required;")
        .exits(2)
        .says("org.example.Login", "class path");
  }

  @Test
  void aKeyStoreThatCannotBeOpenedIsNamed() {
    Invoked.run(sample(Listener.MUTUAL), "-X", "ssl.keystore.password=wrong-one")
        .exits(2)
        .says("client.p12", "password is wrong");
    Invoked.run(sample(Listener.MUTUAL), "-X", "ssl.keystore.location=gone.p12")
        .exits(2)
        .says("gone.p12", "no such file");
  }

  @Test
  void theVerboseLogHoldsNoPassword() throws IOException {
    String keyStorePassword = "ssl.keystore.password=" + Identity.PASSWORD;
    Ended good =
        Launched.jar(
                sample(Listener.MUTUAL),
                "-t",
                BROKER.kafka.topic(),
                "-v",
                "-X",
                keyStorePassword,
                "-X",
                "\"" + PASSWORD + "\";=")
            .end()
            .commits();
    assertThat(good.err()).contains("Kafka version").doesNotContain(PASSWORD, Identity.PASSWORD);
    Ended bad =
        Launched.jar("--sample", BROKER.flags(Listener.SCRAMTLS, "nobody"), "-v", "-o", "json")
            .end()
            .exits(1);
    assertThat(bad.err() + bad.out())
        .contains("SaslAuthenticationException")
        .doesNotContain(PASSWORD);
  }

  /** Runs the jar with the properties of docs/operations.md, and with these variables. */
  private static Ended withSecretsFrom(Map<String, String> environment, Path folder, String topic)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("client.properties"),
            Recipes.in("docs/operations.md", "Keep secrets out of the file", "properties")
                .replace("SASL_SSL", "SASL_PLAINTEXT"));
    ProcessBuilder builder =
        Launched.command(
            Launched.JAVA,
            "-jar",
            Launched.JAR,
            "--command-config",
            file,
            "-t",
            topic,
            "--order",
            "a=1",
            "-v");
    builder
        .environment()
        .putAll(Map.of("KAFKA_SERVERS", BROKER.address(Listener.SCRAM), "KAFKA_USER", "root"));
    builder.environment().remove("KAFKA_PASSWORD");
    builder.environment().putAll(environment);
    return new Launched(builder).end();
  }

  @Test
  void secretsComeFromTheEnvironmentAndAMissingOneIsNamed(@TempDir Path folder) throws IOException {
    String topic = BROKER.kafka.topic();
    withSecretsFrom(Map.of(), folder, topic)
        .exits(2)
        .says("sasl.jaas.config", "${env:KAFKA_PASSWORD}");
    withSecretsFrom(Map.of("KAFKA_SERVERS", "", "KAFKA_PASSWORD", PASSWORD), folder, topic)
        .exits(2)
        .says("${env:KAFKA_SERVERS}, which has no value");
    Ended wrong = withSecretsFrom(Map.of("KAFKA_PASSWORD", PASSWORD + "x"), folder, topic).exits(1);
    Ended right = withSecretsFrom(Map.of("KAFKA_PASSWORD", PASSWORD), folder, topic).commits();

    assertThat(wrong.err() + right.err()).contains("Kafka version").doesNotContain(PASSWORD);
    assertThat(BROKER.kafka.committed(topic)).containsExactly("a=1");
  }

  @Test
  void aPlaceholderWithoutItsProviderIsRefused() {
    Invoked.run(sample(Listener.MUTUAL), "-X", "ssl.keystore.password=${env:HOME}")
        .exits(2)
        .says("ssl.keystore.password", "config.providers=env");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SCRAM-SHA256", "scram-sha-256"})
  void aMechanismThatNoLoginModuleHasIsRefused(String mechanism) {
    Invoked.run(sample(Listener.SCRAMTLS), "-X", "sasl.mechanism=" + mechanism)
        .exits(2)
        .says("sasl.mechanism=" + mechanism, "SCRAM-SHA-256");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sasl.mechanism",
        "ssl.truststore.location",
        "ssl.truststore.type",
        "interceptor.classes",
        "order-producer.cluster.id"
      })
  void aPasswordInTheWrongSettingIsShownAsItsPlaceholder(String setting, @TempDir Path folder)
      throws IOException {
    Files.writeString(folder.resolve("secret"), "hush");
    String placeholder = "${directory:" + folder + ":secret}";
    Ended run =
        Invoked.run(
                sample(Listener.SCRAMTLS),
                "-X",
                "config.providers=directory",
                "-X",
                "config.providers.directory.class=" + DirectoryConfigProvider.class.getName(),
                "-X",
                setting + "=" + placeholder,
                "-o",
                "json")
            .exits(2)
            .says(placeholder);
    assertThat(run.err() + run.out()).doesNotContain("hush");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ssl.keystore.location", "schema.registry.ssl.keystore.location"})
  void aPrivateKeyInPlaceOfItsPathIsNotLogged(String setting) throws IOException {
    String key = "-----BEGIN PRIVATE KEY-----\nhush//hush\n-----END PRIVATE KEY-----\n";
    Ended run = Launched.jar(sample(Listener.SCRAMTLS), "-X", setting + "=" + key, "-v").end();
    assertThat(run.exits(2).says(setting + " takes the path").err()).doesNotContain("hush");
  }

  @Test
  void aPlaceholdersValueIsNotLoggedAndOneThatIsNotNeededMayHaveNone(@TempDir Path folder)
      throws IOException {
    Files.writeString(folder.resolve("secret"), "hush");
    String missing = "${directory:" + folder + ":missing}";
    List<Object> run =
        List.of(
            sample(Listener.SCRAM),
            "-b",
            BROKER.address(Listener.SCRAM),
            "-t",
            BROKER.kafka.topic(),
            Stream.of(
                    "config.providers=directory",
                    "config.providers.directory.class=" + DirectoryConfigProvider.class.getName(),
                    "client.id=${directory:" + folder + ":secret}",
                    "bootstrap.servers=" + missing,
                    "group.id=" + missing,
                    "transaction.timeout.ms=" + missing)
                .map(property -> List.of("-X", property))
                .toList());

    assertThat(Launched.jar(run, "--transaction-timeout", "1m", "-v").end().commits().err())
        .contains("clientId=${directory:")
        .doesNotContain("hush");
    Invoked.run(run).exits(2).says("transaction.timeout.ms needs " + missing);
    Invoked.run(run, "--transaction-timeout", "1m", "-X", "schema.registry.url=" + missing)
        .exits(2)
        .says("schema.registry.url needs " + missing);
  }
}
