package dev.orderproducer.testing;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Loopback ports. */
public final class Ports {
  /**
   * Below the range that systems use for outgoing connections, which could take a port meanwhile.
   */
  private static final int FIRST = 20_000;

  private static final int COUNT = 10_000;
  private static final List<DatagramSocket> CLAIMS = new ArrayList<>();
  private static int next = new Random().nextInt(COUNT);

  private Ports() {}

  public static synchronized int free() {
    for (int i = 0; i < COUNT; i++) {
      int port = FIRST + next++ % COUNT;
      if (claim(port)) {
        return port;
      }
    }
    throw new IllegalStateException("No free port");
  }

  /**
   * A port may stay unused for a while, or for good. So that no other build takes it meanwhile,
   * this JVM holds the UDP port of the same number until it ends.
   */
  static synchronized boolean claim(int port) {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try {
      CLAIMS.add(new DatagramSocket(port, loopback));
      new ServerSocket(port, 1, loopback).close();
      return true;
    } catch (IOException taken) {
      return false;
    }
  }

  public static String address(int port) {
    return "localhost:" + port;
  }
}
