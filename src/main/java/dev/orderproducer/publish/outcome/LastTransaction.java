package dev.orderproducer.publish.outcome;

/** What is left open of a producer's last transaction. */
public sealed interface LastTransaction {
  LastTransaction SETTLED = new Settled();

  /** There was no transaction, or its end is confirmed. */
  record Settled() implements LastTransaction {}

  /** Commit was called, and not confirmed. */
  record InDoubt(String howToFindOut) implements LastTransaction {}

  /** The transaction will never be committed, but may still hold readers back. */
  record AbortUnconfirmed(String fenceCommand) implements LastTransaction {
    String warning() {
      return "The abort was not confirmed, so readers may be held back until the transaction times"
          + " out or you run `"
          + fenceCommand
          + "`.";
    }
  }
}
