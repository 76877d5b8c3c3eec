package dev.orderproducer.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.schema.registry.RegistrySettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigProvidersTest {
  private static final String PACKAGE = "org.apache.kafka.common.config.provider.";

  @TempDir Path folder;

  /** Applies the settings that each refusal advises, as a user would. */
  private static Map<String, String> followingAdvice(Map<String, String> given) {
    Map<String, String> settings = new HashMap<>(given);
    for (int tries = 0; tries < 3; tries++) {
      try {
        return resolve(settings);
      } catch (RefusalException e) {
        Pattern.compile("(config\\.providers[\\w.]*)=([\\w.,]*\\w)")
            .matcher(e.getMessage())
            .results()
            .forEach(advice -> settings.put(advice.group(1), advice.group(2)));
      }
    }
    throw new AssertionError("The advice does not help: " + settings);
  }

  @Test
  void theAdviceForAMissingProviderFillsThePlaceholderIn() throws IOException {
    Path file = Files.writeString(folder.resolve("secrets"), "pw=1");
    Map<String, String> given =
        Map.of(
            "a", "${file:" + file + ":pw}",
            "b", "${directory:" + folder + ":secrets}",
            "config.providers", "file");
    assertThat(followingAdvice(given)).isEqualTo(Map.of("a", "1", "b", "pw=1"));
    assertThat(followingAdvice(Map.of("c", "${env:PATH}")))
        .isEqualTo(Map.of("c", System.getenv("PATH")));
  }

  @Test
  void aPasswordThatOnlyLooksLikeAPlaceholderStays() {
    Map<String, String> given = Map.of("ssl.key.password", "a${b:c}d");
    assertThat(resolve(given)).isEqualTo(given);
  }

  @Test
  void spacesInTheProvidersSettingsAreHarmless() {
    Map<String, String> given = withEnv(PACKAGE + "EnvVarConfigProvider ", "${env:PATH}");
    given.put("config.providers", "file, env");
    assertThat(resolve(given)).containsEntry("a", System.getenv("PATH"));
  }

  private static Map<String, String> withEnv(String providerClass, String placeholder) {
    return new HashMap<>(
        Map.of(
            "config.providers",
            "env",
            "config.providers.env.class",
            providerClass,
            "a",
            placeholder));
  }

  @ParameterizedTest
  @CsvSource({
    "java.lang.String, ${env:PATH}, is a provider on the class path",
    "no.such.Provider, ${env:PATH}, is a provider on the class path",
    PACKAGE + "EnvVarConfigProvider, ${env:UNSET_NAME:-hush}, without a default",
    PACKAGE + "EnvVarConfigProvider, ${env:UNSET_NAME-hush}, needs ${env:UNSET_NAME...}",
    PACKAGE + "EnvVarConfigProvider, ${evn:hush}, The nearest is env",
    PACKAGE + "EnvVarConfigProvider, ${ENV:hush}, The nearest is env",
    PACKAGE + "EnvVarConfigProvider, ${env:UNSET_NAME}, Set the variable"
  })
  void aProviderThatFailsIsRefusedWithoutTheSecret(
      String providerClass, String placeholder, String advice) {
    assertThatThrownBy(() -> resolve(withEnv(providerClass, placeholder)))
        .isInstanceOf(RefusalException.class)
        .hasMessageContaining(advice)
        .hasMessageNotContaining("hush");
  }

  @Test
  void aParameterThatMayHideTheValueIsNamed() {
    Map<String, String> given = withEnv(PACKAGE + "EnvVarConfigProvider", "${env:PATH}");
    given.put("config.providers.env.param.allowlist.pattern", "KAFKA_.*");
    assertThatThrownBy(() -> resolve(given))
        .hasMessageContaining("config.providers.env.param.allowlist.pattern allows it");
  }

  private Map<String, String> withFileOfSecret(String secret, String setting, String value)
      throws IOException {
    Files.writeString(folder.resolve("secret"), secret);
    return Map.of(
        "config.providers",
        "directory",
        "config.providers.directory.class",
        PACKAGE + "DirectoryConfigProvider",
        setting,
        value.formatted("${directory:" + folder + ":secret}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "request.timeout.ms",
        "acks",
        "security.protocol",
        "partitioner.class",
        "transactional.id",
        "bootstrap.servers"
      })
  void aSecretThatLandsInTheWrongSettingIsShownAsItsPlaceholder(String setting) throws IOException {
    Map<String, String> given = withFileOfSecret("hush,x@hush\n", setting, "%s");
    assertThatThrownBy(() -> ClientSettings.of(null, null, given))
        .isInstanceOf(RefusalException.class)
        .hasMessageContainingAll(setting, "${directory:")
        .hasMessageNotContaining("hush");
  }

  @Test
  void aWrongValueThatNoPlaceholderGaveIsQuoted() throws IOException {
    Map<String, String> given = new HashMap<>(withFileOfSecret("6", "linger.ms", "%s"));
    given.put("max.in.flight.requests.per.connection", "6");
    assertThatThrownBy(() -> ClientSettings.of(null, null, given))
        .hasMessageContaining("connection=6 ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "\r\n", "\n\n"})
  void theLineEndOfASecretIsNoPartOfIt(String lineEnd) throws IOException {
    assertThat(resolve(withFileOfSecret("a$1\\b" + lineEnd, "login", "%s:rest")))
        .isEqualTo(Map.of("login", "a$1\\b:rest"));
  }

  @Test
  void aValueOfSeveralLinesStaysWhole() throws IOException {
    assertThat(resolve(withFileOfSecret("a\nb\n", "chain", "%1$s%1$s")))
        .isEqualTo(Map.of("chain", "a\nb\na\nb\n"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n"})
  void anEmptySecretWithinASettingIsRefused(String secret) throws IOException {
    Map<String, String> given = withFileOfSecret(secret, "login", "user:%s");
    assertThatThrownBy(() -> resolve(given)).hasMessageContaining(":secret}, which has no value");
  }

  @Test
  void aQuoteThatBreaksTheLoginIsRefusedWithItsCure() throws IOException {
    Map<String, String> given =
        withFileOfSecret(
            "hush\"x",
            "sasl.jaas.config",
            "org.apache.kafka.common.security.plain.PlainLoginModule required password=\"%s\";");
    assertThatThrownBy(() -> ClientSettings.of(null, null, given))
        .hasMessageContaining("put a backslash")
        .hasMessageNotContaining("hush");
  }

  @ParameterizedTest
  @ValueSource(strings = {"$SERVERS", "${SERVERS}", "$(SERVERS)"})
  void aShellsVariableForTheServersGetsTheFormOfAPlaceholder(String servers) {
    assertThatThrownBy(() -> ClientSettings.of(null, null, Map.of("bootstrap.servers", servers)))
        .hasMessageContaining("write ${env:NAME}");
  }

  @Test
  void aDefaultInAFilesPlaceholderIsNotQuoted() throws IOException {
    Path file = Files.writeString(folder.resolve("secrets"), "other=1");
    Map<String, String> given = withFileProvider("a", "${file:" + file + ":pw:-hush}");
    assertThatThrownBy(() -> resolve(given))
        .hasMessageContaining(":pw...}")
        .hasMessageNotContaining("hush");
  }

  private static Map<String, String> withFileProvider(String setting, String value) {
    return Map.of(
        "config.providers",
        "file",
        "config.providers.file.class",
        PACKAGE + "FileConfigProvider",
        setting,
        value);
  }

  private static Map<String, String> resolve(Map<String, String> settings) {
    return ConfigProviders.resolve(settings, name -> true).settings();
  }

  @Test
  void aSecretsFileWithABadEscapeIsNamed() throws IOException {
    Path file = Files.writeString(folder.resolve("secrets"), "pw=hush\\users");
    Map<String, String> given = withFileProvider("ssl.key.password", "${file:" + file + ":pw}");

    assertThatThrownBy(() -> resolve(given))
        .isInstanceOf(RefusalException.class)
        .hasMessageContainingAll("ssl.key.password", file.toString(), "double each backslash")
        .hasMessageNotContaining("hush");
    Files.writeString(file, "pw=hush\\\\users");
    assertThat(resolve(given)).containsEntry("ssl.key.password", "hush\\users");
  }

  @Test
  void anAllowListThatIsNoPatternIsNamed() {
    Map<String, String> given = withEnv(PACKAGE + "EnvVarConfigProvider", "${env:PATH}");
    given.put("config.providers.env.param.allowlist.pattern", "*_KAFKA");

    assertThatThrownBy(() -> resolve(given))
        .isInstanceOf(RefusalException.class)
        .hasMessageContaining("check config.providers.env.param.allowlist.pattern");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "group.id",
        "key.serializer",
        "basic.auth.user.info",
        "bootstrap.servers",
        "schema.registry.url",
        "transaction.timeout.ms",
        "use.schema.id"
      })
  void aPlaceholderThatHasNoValueIsRefusedOnlyWhenItsSettingIsNeeded(String setting) {
    Map<String, String> given = withEnv(PACKAGE + "EnvVarConfigProvider", "${env:PATH}");
    given.put(setting, "${env:UNSET_NAME}");

    ClientSettings settings = ClientSettings.of("localhost:1", null, given);

    assertThat(settings.producer(Map.of()).values()).doesNotContain("${env:UNSET_NAME}");
    assertThatThrownBy(() -> settings.property(setting))
        .hasMessageContainingAll(setting, "${env:UNSET_NAME}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"basic.auth.user.info", "schema.registry.ssl.key.password"})
  void aRunWithARegistryNeedsItsLogin(String setting) {
    Map<String, String> given = withEnv(PACKAGE + "EnvVarConfigProvider", "${env:PATH}");
    given.put(setting, "${env:UNSET_NAME}");
    ClientSettings settings = ClientSettings.of(null, null, given);

    assertThat(RegistrySettings.of(null, settings)).isEmpty();
    assertThatThrownBy(() -> RegistrySettings.of("http://localhost:1", settings))
        .hasMessageContainingAll(setting, "${env:UNSET_NAME}");
  }

  @ParameterizedTest
  @CsvSource({"'hush,more', Class hush cannot be found", "a//hush, No such file: a/hush"})
  void aValueIsHiddenAsKafkaSplitsOrTidiesIt(String value, String message) throws IOException {
    Secrets secrets = ClientSettings.of(null, null, withFileOfSecret(value, "a", "%s")).secrets();

    assertThat(secrets.hide(message)).doesNotContain("hush");
  }

  @Test
  void everyValueFromAProviderIsHiddenButNotWithinOtherWords() throws IOException {
    Secrets secrets =
        ClientSettings.of(null, null, withFileOfSecret("hush\n", "client.id", "app%s")).secrets();

    assertThat(secrets.hide("[clientId=apphush] hush, hushed"))
        .isEqualTo("[clientId=[hidden]] ${directory:" + folder + ":secret}, hushed");
  }
}
