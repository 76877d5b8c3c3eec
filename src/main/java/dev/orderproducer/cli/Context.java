package dev.orderproducer.cli;

import dev.orderproducer.cluster.Cluster;
import dev.orderproducer.cluster.Waiter;
import dev.orderproducer.format.Stdin;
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
    this.terminal = new Terminal(streams, options);
  }

  Stdin stdin() {
    return streams.in();
  }

  Shutdown shutdown() {
    return shutdown;
  }

  Terminal terminal() {
    return terminal;
  }

  /** Checks the connection flags, and does not connect yet. */
  Cluster cluster() {
    if (cluster == null) {
      streams.log().open(options.verbose);
      cluster =
          new Cluster(
              options.settings(),
              new Waiter(options.timeout, shutdown.stop(), terminal::note),
              streams.log());
    }
    return cluster;
  }

  String explain(Throwable failure) {

    return cluster == null ? String.valueOf(failure.getMessage()) : cluster.explain(failure);
  }

  @Override
  public void close() {
    if (cluster != null) {
      cluster.close();
    }
  }
}
