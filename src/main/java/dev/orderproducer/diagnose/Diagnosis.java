package dev.orderproducer.diagnose;

import dev.orderproducer.kafka.Brokers;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.ClusterTimeoutException;
import dev.orderproducer.kafka.Coordinator;
import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.settings.Bootstrap;
import dev.orderproducer.settings.ClientSettings;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * Finds out why a run is stuck, from the socket upwards. A healthy run never comes here. Where the
 * evidence falls short, it says what it saw.
 */
final class Diagnosis {
  /**
   * The whole diagnosis may take this long. Shorter waits would take a busy machine for a dead
   * broker.
   */
  static final Duration LIMIT = Duration.ofSeconds(10);

  /** Each question to the cluster may take this long. */
  private static final Duration QUESTION = Duration.ofMillis(1500);

  private static final Duration FRESH_CLIENT = Duration.ofSeconds(3);

  private final Cluster cluster;
  private final ClientSettings settings;

  Diagnosis(Cluster cluster) {
    this.cluster = cluster.inBackground(QUESTION);
    this.settings = cluster.settings();
  }

  Optional<String> cause(Optional<Coordinator> awaitedCoordinator) {
    Map<InetSocketAddress, Probe.Reach> reached = reach(settings.bootstrap().addresses());
    Optional<InetSocketAddress> open =
        reached.keySet().stream().filter(a -> reached.get(a) == Probe.Reach.ACCEPTS).findFirst();
    if (open.isEmpty()) {
      return Optional.of(
          reached.containsValue(Probe.Reach.NO_ANSWER)
              ? "Nothing answers at "
                  + settings.bootstrap()
                  + "; start Kafka there, or check --bootstrap."
              : "The host name in "
                  + settings.bootstrap()
                  + " does not resolve; check --bootstrap.");
    }
    Brokers brokers = new Brokers(cluster);
    Collection<Node> nodes;
    try {
      nodes = brokers.nodes();
    } catch (ClusterTimeoutException | KafkaException | IllegalStateException e) {
      return Optional.of(whyNoAnswer(open.get()));
    }
    return unreachable(nodes)
        .or(
            () ->
                awaitedCoordinator.flatMap(
                    coordinator -> coordinator.shortage(brokers, nodes.size())));
  }

  private String whyNoAnswer(InetSocketAddress open) {
    String address = Bootstrap.format(open);
    Probe.Tls tls = Probe.tls(open);
    if (tls == Probe.Tls.ANSWERS && !settings.usesTls()) {
      return address
          + " speaks TLS; set security.protocol=SSL, or SASL_SSL with a login, in"
          + " --command-config.";
    }
    if (tls == Probe.Tls.HANGS_UP && settings.usesTls()) {
      return address
          + " hangs up on a TLS handshake; check the port, or use a security.protocol without SSL.";
    }
    if (tls == Probe.Tls.SILENT) {
      return address
          + " accepts connections but does not answer; check that it is a Kafka broker, and not"
          + " frozen or overloaded.";
    }
    return askFreshClient(address);
  }

  /** A new consumer asks the bootstrap address itself, where Admin asks only advertised ones. */
  private String askFreshClient(String address) {
    var consumer =
        new KafkaConsumer<byte[], byte[]>(settings.consumer(IsolationLevel.READ_UNCOMMITTED, null));
    try {
      List<Node> leaders =
          consumer.listTopics(FRESH_CLIENT).values().stream()
              .flatMap(List::stream)
              .map(PartitionInfo::leader)
              .filter(node -> node != null && !node.isEmpty())
              .distinct()
              .toList();
      return unreachable(leaders)
          .orElse(
              "Kafka answers at "
                  + address
                  + ", but not at the address that it advertises; check the broker's"
                  + " advertised.listeners.");
    } catch (TimeoutException e) {
      if (total(consumer, "response-total") > 0
          && total(consumer, "connection-close-total") > 0
          && !settings.usesSasl()) {
        return String.format(
            "%s greets us and then hangs up, as a broker does that needs a SASL login; set"
                + " security.protocol=SASL_%s, sasl.mechanism and sasl.jaas.config in"
                + " --command-config.",
            address, settings.usesTls() ? "SSL" : "PLAINTEXT");
      }
      return address
          + " accepts connections but gives no Kafka metadata; check the port and"
          + " security.protocol, and see --verbose.";
    } finally {
      Background.close(() -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
    }
  }

  private Optional<String> unreachable(Collection<Node> nodes) {
    Set<InetSocketAddress> advertised = new LinkedHashSet<>();
    nodes.forEach(
        node -> advertised.add(InetSocketAddress.createUnresolved(node.host(), node.port())));
    Map<InetSocketAddress, Probe.Reach> reached = reach(advertised);
    return advertised.stream()
        .filter(address -> reached.get(address) != Probe.Reach.ACCEPTS)
        .findFirst()
        .map(
            address ->
                "Kafka at "
                    + settings.bootstrap()
                    + " sends clients on to "
                    + Bootstrap.format(address)
                    + (reached.get(address) == Probe.Reach.UNKNOWN_HOST
                        ? ", which does not resolve here"
                        : ", where nothing answers")
                    + "; unless that broker is down, mend its advertised.listeners.");
  }

  /** All addresses are tried at once, because each may take its whole wait. */
  private static Map<InetSocketAddress, Probe.Reach> reach(
      Collection<InetSocketAddress> addresses) {
    Map<InetSocketAddress, Future<Probe.Reach>> probes = new LinkedHashMap<>();
    addresses.forEach(address -> probes.put(address, Background.start(() -> Probe.reach(address))));
    Map<InetSocketAddress, Probe.Reach> reached = new LinkedHashMap<>();
    probes.forEach((address, probe) -> reached.put(address, Background.result(probe)));
    return reached;
  }

  private static double total(KafkaConsumer<?, ?> consumer, String metric) {
    return consumer.metrics().entrySet().stream()
        .filter(e -> e.getKey().name().equals(metric))
        .mapToDouble(e -> ((Number) e.getValue().metricValue()).doubleValue())
        .sum();
  }
}
