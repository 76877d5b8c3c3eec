package dev.orderproducer.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Loopback ports. */
public final class Ports {
  /**
   * Below the range that systems use for outgoing connections, which could take a port meanwhile.
   */
  private static final int FIRST = 20_000;

  private static final int COUNT = 10_000;
  private static final AtomicInteger NEXT = new AtomicInteger(new Random().nextInt(COUNT));

  private Ports() {}

  public static int free() {
    for (int i = 0; i < COUNT; i++) {
      int port = FIRST + NEXT.getAndIncrement() % COUNT;
      try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      } catch (IOException ignored) {
        // Taken; try the next.
      }
    }
    throw new IllegalStateException("No free port");
  }

  public static String address(int port) {
    return "localhost:" + port;
  }
}
