package dev.orderproducer.testing;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** The main class of a broker's own JVM. It formats the storage if need be, then runs Kafka. */
public final class BrokerMain {
  private static final String CLUSTER_ID = "b3JkZXItcHJvZHVjZXIuLg";

  private BrokerMain() {}

  public static void main(String[] args) throws IOException {
    Thread orphanGuard = new Thread(BrokerMain::haltWithParent);
    orphanGuard.setDaemon(true);
    orphanGuard.start();
    String[] format = {"format", "--ignore-formatted", "-t", CLUSTER_ID, "-c", args[0]};
    if (kafka.tools.StorageTool.execute(format, System.out) != 0) {
      throw new IOException("Could not format the broker's storage");
    }
    kafka.Kafka.main(args);
  }

  /** Stdin closes when the parent ends, however it ends. */
  private static void haltWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }
}
