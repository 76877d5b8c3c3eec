package dev.orderproducer.publish.outcome;

/** {@code --abort}, which takes the same way out of a transaction as a real failure. */
public final class AbortRequestedException extends RuntimeException {}
