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

  /** Besides warnings, the log shows the start and each change of the in-sync replicas. */
  private static final List<String> LOGGING =
      List.of(
          "defaultLogLevel=warn",
          "showDateTime=true",
          "dateTimeFormat=HH:mm:ss.SSS",
          "log.kafka.server.KafkaRaftServer=info",
          "log.kafka.cluster.Partition=info");

  private final int port;
  private final Path folder;
  private final Properties settings = new Properties();
  private List<String> jvmOptions =
      List.of("-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
  private Process process;
  private int launches;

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
    LOGGING.forEach(setting -> command.add("-Dorg.slf4j.simpleLogger." + setting));
    command.addAll(List.of(BrokerMain.class.getName(), file.toString()));
    launches++;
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
    return log(launches);
  }

  private Path log(int launch) {
    return folder.resolve("launch-" + launch + ".log");
  }

  /** Joins the logs of all launches in a file that outlasts the node. */
  void saveLog(Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int launch = 1; launch <= launches; launch++) {
        Files.copy(log(launch), out);
      }
    }
  }

  String state() {
    return process.isAlive() ? "is running" : "has ended with exit code " + process.exitValue();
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
