package dev.orderproducer.publish;

import dev.orderproducer.cluster.Durations;
import java.time.Duration;

/** The transaction outlived its timeout, so the broker may abort it at any moment. */
final class TransactionExpiredException extends RuntimeException {
  TransactionExpiredException(Duration timeout) {
    super(describe(timeout));
  }

  static String describe(Duration timeout) {
    return "The transaction outlived its timeout of "
        + Durations.format(timeout)
        + ", which is too short for these orders at this cluster's speed; raise"
        + " --transaction-timeout, or commit in parts with --load-id and --commit-every.";
  }
}
