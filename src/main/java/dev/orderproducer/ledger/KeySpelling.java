package dev.orderproducer.ledger;

/** Gives one spelling to the keys that their schema makes equal, such as 7 and 007. */
@FunctionalInterface
public interface KeySpelling {
  KeySpelling AS_IT_IS = key -> key;

  byte[] of(byte[] key);
}
