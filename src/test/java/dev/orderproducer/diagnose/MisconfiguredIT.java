package dev.orderproducer.diagnose;

import static dev.orderproducer.testing.Await.SHORT_TIMEOUT;

import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.LocalBroker;
import dev.orderproducer.testing.Ports;
import dev.orderproducer.testing.SecondLane;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A broker with Kafka's own defaults, and a listener that advertises the wrong port. */
@Tag(Shared.OWN_BROKER)
@SecondLane
class MisconfiguredIT {
  private static final int LISTENS = Ports.free();
  private static final int ADVERTISES = Ports.free();

  private static void fails(Launched run, String... message) {
    run.end().exits(1).says(message);
  }

  @Test
  void theCauseAndTheCureAreNamed() throws IOException {
    try (LocalBroker broker =
        new LocalBroker(Ports.free())
            .withListener("WRONG", "PLAINTEXT", LISTENS, ADVERTISES)
            .start()) {
      String[] advertised = {
        "advertised.listeners", Ports.address(LISTENS), "on to " + Ports.address(ADVERTISES)
      };
      // With no topic yet, no client tells the address.
      fails(
          Launched.jar("-b", Ports.address(LISTENS), "--timeout", SHORT_TIMEOUT),
          "advertised.listeners",
          Ports.address(LISTENS));
      fails(
          Launched.jar("-b", broker.bootstrap(), "--timeout", SHORT_TIMEOUT),
          "has 1 broker",
          "transaction.state.log.replication.factor=1",
          "transaction.state.log.min.isr=1");
      Invoked.run("fence", "any", "-b", broker.bootstrap(), "--timeout", SHORT_TIMEOUT)
          .exits(1)
          .says("transaction.state.log.replication.factor=1");
      try (Kafka kafka = new Kafka(broker.bootstrap())) {
        kafka.create("orders", 1, Map.of());
      }
      Invoked.run("consume", "--group", "any", "-b", broker.bootstrap(), "--timeout", SHORT_TIMEOUT)
          .exits(1)
          .says("offsets.topic.replication.factor=1");

      Invoked.run("status", "-b", Ports.address(LISTENS), "--timeout", SHORT_TIMEOUT)
          .exits(1)
          .says(advertised);
    }
  }
}
