package dev.orderproducer.testing;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;

import java.io.IOException;

/** The broker of the scripts. It prints its address, and runs until it is stopped. */
public final class ScriptBroker {
  private ScriptBroker() {}

  /** Takes the port, or 0 for a free one. With a second argument it starts a registry too. */
  public static void main(String[] args) throws IOException, InterruptedException {
    int port = Integer.parseInt(args[0]);
    LocalBroker broker =
        new LocalBroker(port == 0 ? Ports.free() : port)
            .with(LocalBroker.SINGLE_NODE)
            .with("log.segment.delete.delay.ms", "0")
            .withJvmOptions("-Xmx1g");
    Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
    System.out.println(broker.start().bootstrap() + (args.length > 1 ? " " + REGISTRY.url : ""));
    Thread.currentThread().join();
  }
}
