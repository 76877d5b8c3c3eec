package dev.orderproducer.cluster;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Optional;

/** Finds out why a run is stuck. A healthy run never comes here. */
final class Diagnosis {
  private static final int CONNECT_MILLIS = 500;

  private final Cluster cluster;

  Diagnosis(Cluster cluster) {
    this.cluster = cluster;
  }

  Optional<String> cause() {
    Bootstrap bootstrap = cluster.settings().bootstrap();
    for (InetSocketAddress address : bootstrap.addresses()) {
      try (Socket socket = new Socket()) {
        socket.connect(
            new InetSocketAddress(address.getHostString(), address.getPort()), CONNECT_MILLIS);
        return Optional.empty();
      } catch (IOException ignored) {
        // Another address may answer.
      }
    }
    return Optional.of(
        "Nothing answers at " + bootstrap + "; start Kafka there, or check --bootstrap.");
  }
}
