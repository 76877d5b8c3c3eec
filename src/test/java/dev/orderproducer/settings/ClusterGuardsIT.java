package dev.orderproducer.settings;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run writes only to the cluster that was meant. */
class ClusterGuardsIT {
  @TempDir Path folder;
  private final String topic = KAFKA.topic();

  private List<Object> properties(String... lines) throws IOException {
    return List.of(
        "--command-config",
        Files.write(folder.resolve("p.properties"), List.of(lines)),
        "-b",
        KAFKA.bootstrap());
  }

  @ParameterizedTest
  @CsvSource({
    "order-producer.cluster.id=other, has the id",
    "order-producer.cluster.id=, is empty",
    "order-producer.protected=true, add --yes",
    "order-producer.protect=true, takes true or false"
  })
  void aRefusedCommandWritesNothingAndFencesNobody(String property, String message)
      throws IOException {
    String id = topic + "-order-producer";
    String loads = KAFKA.topic(1, Map.of("cleanup.policy", "compact"));
    List<Object> guarded = properties(property);
    try (var live = KAFKA.openTransaction(id, loads, "other", "v")) {
      Invoked.run(
              guarded,
              "-t",
              topic + "-new",
              "--create-topic",
              "--order",
              "a=b",
              "--load-id",
              topic,
              "--load-topic",
              loads)
          .exits(2)
          .says(message);
      Invoked.run(guarded, "fence", id).exits(2).says(message);
      Invoked.run(guarded, "consume", "-t", topic, "--group", topic).exits(2).says(message);
      live.commitTransaction();
    }
    assertThat(KAFKA.exists(topic + "-new")).isFalse();
    assertThat(KAFKA.committed(loads)).containsExactly("other=v");
  }

  @Test
  void aProtectedClusterTakesYesAndNeedsNoneForNothing() throws IOException {
    List<Object> load =
        List.of(
            properties(
                "order-producer.protected=true", "order-producer.cluster.id=" + KAFKA.clusterId()),
            "-t",
            topic,
            "--order",
            "a=b",
            "--load-id",
            topic);
    Invoked.run(load, "-q").exits(2).says("send 1 to " + topic);
    Invoked.run(load, "--plan").exits(0);
    Invoked.run(load, "--yes").commits();
    Invoked.run(load).exits(0);
    assertThat(KAFKA.committed(topic)).containsExactly("a=b");
  }

  @Test
  void withAPropertiesFileTheSampleMustBeAskedFor() throws IOException {
    Invoked.run(properties()).exits(2).says("--sample");
    Invoked.run(properties(), "--sample", "-t", topic).commits();
  }

  @Test
  void oneClustersRegistryIsNotUsedForAnother() throws IOException {
    List<Object> run =
        List.of(
            properties(
                "bootstrap.servers=" + Ports.address(Ports.free()),
                "schema.registry.url=" + REGISTRY.url),
            "-t",
            topic,
            "--order",
            "a=b");
    REGISTRY.register(topic + "-value", "AVRO", "\"string\"");
    Invoked.run(run).exits(2).says("other servers than " + KAFKA.bootstrap());
    assertThat(KAFKA.written(topic)).isZero();
    Invoked.run(run, REGISTRY.flags()).commits();
    Invoked.run(run, "-X", "order-producer.cluster.id=" + KAFKA.clusterId()).commits();
    assertThat(
            Invoked.run(run.get(0), "consume", "-t", topic, "-o", "json")
                .exits(0)
                .says("no fingerprints")
                .out())
        .contains("value_decoded")
        .doesNotContain("value_schema");
  }

  @Test
  void aProfileIsAFileInTheUsersConfiguration() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("order-producer")).resolve("staging.properties"),
        "bootstrap.servers=" + KAFKA.bootstrap());
    String script = "XDG_CONFIG_HOME=$1 op --profile $2 -t $3 --order a=b";
    Launched.shell(script, folder, "stage", topic)
        .end()
        .exits(2)
        .says("no profile 'stage'", "'staging'");
    Launched.shell(script, folder, "staging", topic).end().commits();
    Invoked.run("--profile", "a", "consume", "--profile", "b").exits(2).says("not two");
  }
}
