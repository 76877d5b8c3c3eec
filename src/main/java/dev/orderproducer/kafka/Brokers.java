package dev.orderproducer.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;

/** What the brokers say of themselves. Hosted clusters keep much of it secret. */
public final class Brokers {
  public static final String MAX_TRANSACTION_TIMEOUT = "transaction.max.timeout.ms";

  private final Cluster cluster;

  public Brokers(Cluster cluster) {
    this.cluster = cluster;
  }

  public Collection<Node> nodes() {
    return cluster.ask(admin -> admin.describeCluster().nodes());
  }

  public Optional<Duration> maxTransactionTimeout() {
    return number(MAX_TRANSACTION_TIMEOUT).map(Duration::ofMillis);
  }

  /** The replicas of the cluster's own transaction log, which hold when a broker is away too. */
  public Optional<Long> transactionLogReplicas() {
    return number(Coordinator.TRANSACTION.replicasSetting());
  }

  /** The default, or the number that must be in sync if that is higher. */
  public Optional<Long> replicasOfNewTopics() {
    return config().stream()
        .flatMap(
            config ->
                Stream.of("default.replication.factor", "min.insync.replicas")
                    .flatMap(setting -> numberIn(config, setting).stream()))
        .max(Long::compare);
  }

  Optional<Long> number(String setting) {
    return config().flatMap(config -> numberIn(config, setting));
  }

  /** One broker's settings. */
  private Optional<Config> config() {
    return cluster
        .askOptional(admin -> admin.describeCluster().nodes())
        .flatMap(nodes -> nodes.stream().findFirst())
        .map(node -> new ConfigResource(ConfigResource.Type.BROKER, node.idString()))
        .flatMap(
            broker ->
                cluster.askOptional(
                    admin -> admin.describeConfigs(List.of(broker)).values().get(broker)));
  }

  private static Optional<Long> numberIn(Config config, String setting) {
    return Optional.ofNullable(config.get(setting))
        .map(ConfigEntry::value)
        .filter(value -> value.matches("\\d{1,18}"))
        .map(Long::valueOf);
  }
}
