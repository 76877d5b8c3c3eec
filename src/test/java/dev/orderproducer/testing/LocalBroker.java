package dev.orderproducer.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * A real Apache Kafka node in a JVM of its own, on loopback, with its data in a temporary folder.
 */
public final class LocalBroker implements AutoCloseable {
  /** What a single node needs for transactions and groups. */
  public static final Map<String, String> SINGLE_NODE =
      Map.of(
          "transaction.state.log.replication.factor", "1",
          "transaction.state.log.min.isr", "1",
          "transaction.state.log.num.partitions", "1",
          "offsets.topic.replication.factor", "1",
          "offsets.topic.num.partitions", "1");

  private final int port;
  private final Path folder;
  private final Properties settings = new Properties();
  private List<String> jvmOptions =
      List.of("-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
  private Process process;

  /** A node with Kafka's own defaults, not yet started. */
  public LocalBroker(int port) throws IOException {
    this.port = port;
    this.folder = Files.createTempDirectory("order-producer-broker-");
    String controller = "127.0.0.1:" + Ports.free();
    with("node.id", "1");
    with("process.roles", "broker,controller");
    with("log.dirs", folder.resolve("data").toString());
    with("controller.quorum.voters", "1@" + controller);
    with("controller.listener.names", "CONTROLLER");
    with("inter.broker.listener.name", "PLAINTEXT");
    with("listeners", "PLAINTEXT://127.0.0.1:" + port + ",CONTROLLER://" + controller);
    with("advertised.listeners", "PLAINTEXT://" + bootstrap());
    with("listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT");
    with("log.cleaner.dedupe.buffer.size", "4000000");
  }

  public static LocalBroker singleNode() throws IOException {
    return new LocalBroker(Ports.free()).with(SINGLE_NODE);
  }

  public LocalBroker with(String name, String value) {
    settings.setProperty(name, value);
    return this;
  }

  public LocalBroker with(Map<String, String> more) {
    settings.putAll(more);
    return this;
  }

  public LocalBroker withJvmOptions(String... options) {
    jvmOptions = List.of(options);
    return this;
  }

  /**
   * Adds a listener on {@code port}, for which the broker tells clients to use {@code advertised}.
   */
  public LocalBroker withListener(String name, String protocol, int port, int advertised) {
    settings.merge("listeners", name + "://127.0.0.1:" + port, (a, b) -> a + "," + b);
    settings.merge(
        "advertised.listeners", name + "://" + Ports.address(advertised), (a, b) -> a + "," + b);
    settings.merge("listener.security.protocol.map", name + ":" + protocol, (a, b) -> a + "," + b);
    return this;
  }

  public String bootstrap() {
    return Ports.address(port);
  }

  /** Starts the node, or restarts it on its data, and waits until it serves clients. */
  public LocalBroker start() throws IOException {
    launch();
    return awaitReady();
  }

  public void launch() throws IOException {
    Path file = folder.resolve("server.properties");
    try (OutputStream out = Files.newOutputStream(file)) {
      settings.store(out, null);
    }
    List<String> command = new ArrayList<>(List.of(Launched.JAVA, "-cp", classPath()));
    command.addAll(jvmOptions);
    command.add("-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");
    command.add("-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info");
    command.addAll(List.of(BrokerMain.class.getName(), file.toString()));
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(log().toFile())
            .start();
  }

  public LocalBroker awaitReady() {
    Await.until(
        "the broker on port " + port,
        () -> {
          String log = Files.readString(log(), ISO_8859_1);
          if (!process.isAlive()) {
            throw new IllegalStateException("The broker did not start:\n" + log);
          }
          return log.contains("Kafka Server started");
        });
    return this;
  }

  Path firstSegment(String topic) {
    return folder.resolve("data/" + topic + "-0/" + "0".repeat(20) + ".log");
  }

  private Path log() {
    return folder.resolve("broker.log");
  }

  /** Maven writes the broker's jars into a file, so that a profile can name another version's. */
  private static String classPath() throws IOException {
    Path jars = Path.of(System.getProperty("broker.classpath.file", "target/test.classpath"));
    return "target/test-classes" + File.pathSeparator + Files.readString(jars).strip();
  }

  /** SIGKILL. */
  public void kill() {
    if (process != null) {
      process.destroyForcibly().onExit().orTimeout(30, SECONDS).join();
    }
  }

  public void signal(String name) throws IOException {
    Launched.signal(process, name);
  }

  @Override
  public void close() {
    kill();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
