package dev.orderproducer.cli;

import dev.orderproducer.cli.options.CommonOptions;
import dev.orderproducer.diagnose.Explanation;
import dev.orderproducer.input.text.Stdin;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.report.Terminal;
import dev.orderproducer.schema.registry.Registry;
import dev.orderproducer.schema.registry.RegistrySettings;
import dev.orderproducer.settings.ClientSettings;
import dev.orderproducer.settings.Consent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a command works with. */
final class Context implements AutoCloseable {
  private final Streams streams;
  private final Shutdown shutdown;
  private final CommonOptions options;
  private final Terminal terminal;
  private @Nullable Cluster cluster;

  Context(Streams streams, Shutdown shutdown, CommonOptions options) {
    this.streams = streams;
    this.shutdown = shutdown;
    this.options = options;
    this.terminal = new Terminal(streams.out(), streams.err(), streams.log(), options.style());
  }

  Stdin stdin() {
    return streams.in();
  }

  Shutdown shutdown() {
    return shutdown;
  }

  StopSignal stop() {
    return shutdown.stop();
  }

  Terminal terminal() {
    return terminal;
  }

  /** Checks the connection flags, and does not connect yet. */
  Cluster cluster() {
    if (cluster == null) {
      streams.log().open(options.style().verbose());
      ClientSettings settings = options.settings(terminal);
      streams.log().hide(settings.secrets());
      cluster = new Cluster(settings, options.timeout(), stop(), terminal);
    }
    return cluster;
  }

  /** The cluster, for a command that is about to use it. */
  Cluster announcedCluster() {
    terminal.note("Cluster: " + cluster().settings().bootstrap());
    cluster().requirePinnedId();
    return cluster();
  }

  Consent consent() {
    return Consent.of(cluster().settings(), options.yes);
  }

  /** Prints whichever was asked for. */
  void result(JsonObject json, List<String> text) {
    if (terminal.json()) {
      terminal.result(json.with("cluster", clusterJson()));
    } else {
      text.forEach(terminal::result);
    }
  }

  /** What a JSON result says of the cluster. */
  JsonObject clusterJson() {
    return new JsonObject()
        .with("bootstrap", cluster == null ? null : cluster.settings().bootstrap().toString())
        .with("id", cluster == null ? null : cluster.id().orElse(null));
  }

  boolean trustsRegistry() {
    return options.registry != null || !cluster().settings().hasAnotherClustersRegistry();
  }

  /** Null if none is named. Does not connect yet. */
  @Nullable Registry registry() {
    return RegistrySettings.of(options.registry, cluster().settings())
        .map(named -> new Registry(named, options.timeout(), stop(), terminal))
        .orElse(null);
  }

  String explain(Throwable failure) {
    return cluster == null
        ? String.valueOf(failure.getMessage())
        : new Explanation(cluster, failure).text();
  }

  @Override
  public void close() {
    if (cluster != null) {
      cluster.close();
    }
  }
}
