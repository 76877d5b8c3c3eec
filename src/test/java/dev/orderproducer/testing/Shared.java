package dev.orderproducer.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The one broker of all tests that need no special one. It ends with the tests' JVM. */
public final class Shared {
  /** The tag of tests that need a local broker, and so do not run on a container. */
  public static final String OWN_BROKER = "own-broker";

  /** Kafka looks for timed-out transactions only every 10 s by default. */
  private static final String ABORT_INTERVAL =
      "transaction.abort.timed.out.transaction.cleanup.interval.ms";

  private static final int BEHIND_PROXY = Ports.free();
  private static final int PROXY = Ports.free();
  private static final int BEHIND_SECOND_PROXY = Ports.free();
  private static final int SECOND_PROXY = Ports.free();

  private static LocalBroker broker;

  public static final Kafka KAFKA = new Kafka(start());

  private Shared() {}

  /** A proxy in front of the broker. Clients that start at its address stay on it. */
  public static FaultyProxy proxy() throws IOException {
    return new FaultyProxy(PROXY, BEHIND_PROXY);
  }

  /** The same, for the tests in the {@link SecondLane}. */
  public static FaultyProxy secondProxy() throws IOException {
    return new FaultyProxy(SECOND_PROXY, BEHIND_SECOND_PROXY);
  }

  /** Reads the batch headers in the first segment of partition 0, which no client shows. */
  public static List<Integer> recordsInEachBatch(String topic) throws IOException {
    ByteBuffer log = ByteBuffer.wrap(Files.readAllBytes(broker.firstSegment(topic)));
    List<Integer> counts = new ArrayList<>();
    for (int batch = 0; batch < log.limit(); batch += 12 + log.getInt(batch + 8)) {
      counts.add(log.getInt(batch + 57));
    }
    return counts;
  }

  private static String start() {
    String image = System.getProperty("broker.image");
    if (image != null) {
      var container =
          new org.testcontainers.kafka.KafkaContainer(image)
              .withEnv("KAFKA_" + ABORT_INTERVAL.replace('.', '_').toUpperCase(Locale.ROOT), "200");
      container.start();
      return container.getBootstrapServers();
    }
    try {
      broker =
          LocalBroker.singleNode()
              .with(ABORT_INTERVAL, "200")
              .with("group.initial.rebalance.delay.ms", "0")
              .withListener("PROXIED", "PLAINTEXT", BEHIND_PROXY, PROXY)
              .withListener("SECOND", "PLAINTEXT", BEHIND_SECOND_PROXY, SECOND_PROXY);
      Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
      return broker.start().bootstrap();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
