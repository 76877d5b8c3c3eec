package dev.orderproducer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.LocalBroker;
import dev.orderproducer.testing.Ports;
import dev.orderproducer.testing.SecondLane;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A first run: a new broker with the settings of docker-compose.yml, and the jar on its own. */
@Tag(Shared.OWN_BROKER)
@SecondLane
class FreshBrokerIT {
  @TempDir Path folder;

  private static Map<String, String> composeSettings() throws IOException {
    return Pattern.compile("KAFKA_((?:TRANSACTION|OFFSETS)_\\w+): (\\S+)")
        .matcher(Files.readString(Path.of("docker-compose.yml")))
        .results()
        .collect(
            Collectors.toMap(
                m -> m.group(1).toLowerCase(Locale.ROOT).replace('_', '.'), m -> m.group(2)));
  }

  @Test
  void theSampleWaitsForABrokerThatIsStillStarting() throws IOException {
    Path jar = Files.copy(Path.of(Launched.JAR), folder.resolve("copy.jar"));
    try (LocalBroker broker = new LocalBroker(Ports.free()).with(composeSettings())) {
      Launched run =
          new Launched(
              Launched.command(
                      Launched.JAVA,
                      "-jar",
                      jar,
                      "--bootstrap",
                      broker.bootstrap(),
                      "--timeout",
                      "60s")
                  .directory(folder.toFile()));
      run.awaitText("Waiting for Kafka at " + broker.bootstrap());
      broker.start();
      run.end().commits().says("the sample", "Transactional id: order-producer-1\n");
      try (Kafka kafka = new Kafka(broker.bootstrap())) {
        assertThat(kafka.committed("orders")).containsExactly("order1=apple", "order2=banana");
      }
    }
  }
}
