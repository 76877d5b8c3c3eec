package dev.orderproducer.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a password is mistyped into a place that errors quote. */
class SecretsTest {
  private static final String SECRET = "hunter2x";
  private static final String MODULE = "org.apache.kafka.common.security.plain.PlainLoginModule";

  @TempDir Path folder;

  private static void keepsTheSecret(Ended run) {
    assertThat(run.exits(2).err() + run.out()).isNotEmpty().doesNotContain(SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        MODULE + " required username=\"a\" password \"" + SECRET + "\";",
        MODULE + " required username=\"a\" password=\"x\"" + SECRET + "\";",
        MODULE + " required username=\"a\" password=x " + SECRET + ";",
        MODULE + " required username=\"a\" password=\"" + SECRET + "\"",
        MODULE + " " + SECRET + ";",
        SECRET
      })
  void aMalformedLoginIsNeverQuoted(String jaas) {
    Ended run =
        Invoked.run(
            "--dry-run",
            "-v",
            "-X",
            "security.protocol=SASL_PLAINTEXT",
            "-X",
            "sasl.jaas.config=" + jaas);
    keepsTheSecret(run.says("sasl.jaas.config is malformed"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-X sasl.jaas.config=" + MODULE + " required username=a password=" + SECRET,
        "consume -X sasl.jaas.config=" + MODULE + " required password=" + SECRET,
        "-X ssl.key.password " + SECRET,
        "-X ssl.key.password:" + SECRET,
        "--password=" + SECRET,
        "status --password " + SECRET,
        "--timeout -Xssl.key.password=" + SECRET,
        "-t ssl.key.password=" + SECRET,
        "ssl.key.password=" + SECRET,
        "--command-config ssl.key.password=" + SECRET,
        "-b user:" + SECRET + "@localhost:9092"
      })
  void aPasswordInTheWrongArgumentIsNeverQuoted(String args) {
    keepsTheSecret(Invoked.run(List.of(args.split(" ")), "-v", "-o", "json"));
  }

  @Test
  void aPasswordThatRanIntoAnotherPropertyIsNeverQuoted() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("client.properties"),
            "security.protocol=SSL \\\nssl.key.password=" + SECRET);
    keepsTheSecret(Invoked.run("--command-config", file, "-v").says("security.protocol"));
  }

  @Test
  void theClientsLogIsScrubbed() {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    ClientLog log = new ClientLog(new PrintStream(err, true, UTF_8));
    log.open(true);
    log.hide(
        ClientSettings.of(
                null,
                null,
                Map.of(
                    "sasl.jaas.config",
                    MODULE + " required username=\"ann\" password=\"" + SECRET + "\";"))
            .secrets());
    new PrintStream(log, true, UTF_8).print("ann tried " + SECRET + "\n");
    log.open(false);
    assertThat(err.toString(UTF_8)).isEqualTo("ann tried [hidden]\n");
  }

  @Test
  void noPartOfALoginInTheBootstrapIsPrinted() {
    assertThat(
            Invoked.run("-b", "user:hunter,two@localhost:9092", "--dry-run")
                .exits(2)
                .says("no login")
                .err())
        .doesNotContain("hunter", "two");
  }
}
