package dev.orderproducer.cli;

import java.io.IOException;
import java.util.List;

/** The two orders that are sent when none are given. */
final class Sample {
  static final String TRANSACTIONAL_ID = "order-producer-1";
  static final List<String> ORDERS = List.of("order1=apple", "order2=banana");

  private Sample() {}

  /** Keeps fruit out of the topic of someone who meant to pipe their own orders in. */
  static void announce(Context context) {
    boolean waiting;
    try {
      waiting = context.stdin().available() > 0;
    } catch (IOException e) {
      waiting = false;
    }
    Usage.require(
        !waiting, "Input is waiting on stdin; add - to send it, or </dev/null to send the sample.");
    context
        .terminal()
        .note("No orders given, so this is the sample: " + String.join(", ", ORDERS) + ".");
  }
}
