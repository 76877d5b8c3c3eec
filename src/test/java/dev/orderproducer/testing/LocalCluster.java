package dev.orderproducer.testing;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Three local nodes with replication 3 and min ISR 2, each behind a proxy of its own. */
public final class LocalCluster implements AutoCloseable {
  private static final int NODES = 3;

  private final List<LocalBroker> brokers = new ArrayList<>();
  private final List<FaultyProxy> proxies = new ArrayList<>();

  public LocalCluster() throws IOException {
    List<Integer> controllers = Stream.generate(Ports::free).limit(NODES).toList();
    String voters =
        IntStream.range(0, NODES)
            .mapToObj(id -> id + "@127.0.0.1:" + controllers.get(id))
            .collect(joining(","));
    for (int id = 0; id < NODES; id++) {
      int port = Ports.free();
      int hidden = Ports.free();
      int proxied = Ports.free();
      proxies.add(new FaultyProxy(proxied, hidden));
      brokers.add(
          new LocalBroker(port)
              .with("node.id", String.valueOf(id))
              .with("controller.quorum.voters", voters)
              .with(
                  "listeners",
                  "PLAINTEXT://127.0.0.1:"
                      + port
                      + ",CONTROLLER://127.0.0.1:"
                      + controllers.get(id))
              .withListener("PROXIED", "PLAINTEXT", hidden, proxied)
              .with(
                  Map.of(
                      "default.replication.factor",
                      "3",
                      "min.insync.replicas",
                      "2",
                      "transaction.state.log.num.partitions",
                      "3",
                      "broker.session.timeout.ms",
                      "3000",
                      "broker.heartbeat.interval.ms",
                      "500")));
    }
    for (LocalBroker broker : brokers) {
      broker.launch();
    }
    brokers.forEach(LocalBroker::awaitReady);
  }

  public LocalBroker broker(int id) {
    return brokers.get(id);
  }

  public List<FaultyProxy> proxies() {
    return proxies;
  }

  public String bootstrap() {
    return brokers.stream().map(LocalBroker::bootstrap).collect(joining(","));
  }

  public String proxiedBootstrap() {
    return proxies.stream().map(FaultyProxy::bootstrap).collect(joining(","));
  }

  /** Saves the nodes' logs, and returns sentences that say where, and which nodes still run. */
  public String saveLogs(Path folder) throws IOException {
    Files.createDirectories(folder);
    StringBuilder report = new StringBuilder();
    for (int id = 0; id < NODES; id++) {
      broker(id).saveLog(folder.resolve("node-" + id + ".log"));
      report.append("Node %d %s. ".formatted(id, broker(id).state()));
    }
    return report + "Their logs are in " + folder + ".";
  }

  @Override
  public void close() throws IOException {
    brokers.forEach(LocalBroker::close);
    for (FaultyProxy proxy : proxies) {
      proxy.close();
    }
  }
}
