package dev.orderproducer.testing;

/** Prints topic orders for the demo. Takes the address and the isolation level. */
public final class ScriptReader {
  private ScriptReader() {}

  public static void main(String[] args) {
    try (Kafka kafka = new Kafka(args[0])) {
      kafka.read(
          "orders",
          args[1],
          r -> System.out.println(Kafka.text(r.key()) + "\t" + Kafka.text(r.value())));
    }
  }
}
