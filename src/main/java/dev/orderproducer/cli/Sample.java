package dev.orderproducer.cli;

import dev.orderproducer.cli.options.Usage;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.input.text.Stdin;
import java.io.IOException;
import java.util.List;

/** The two orders that are sent when none are given. */
final class Sample {

  static final List<String> ORDERS = List.of("order1=apple", "order2=banana");

  private static final String WAYS_FORWARD =
      "add - to send it, or --sample or </dev/null to send the sample.";

  private Sample() {}

  /** Keeps fruit away from someone who meant to send their own orders, and gave none by mistake. */
  static void sendUnasked(Context context, String topic) {
    Usage.require(
        topic.equals(ReadOptions.DEFAULT_TOPIC),
        "No orders given for topic "
            + topic
            + "; name a file, or - for stdin, or add --sample to send the sample there.");
    Usage.require(
        !context.stdin().hasWriter(), "Another command is piping into stdin; " + WAYS_FORWARD);
    refuseIfInputWaits(context.stdin());
    context
        .terminal()
        .note("No orders given, so this is the sample: " + String.join(", ", ORDERS) + ".");
  }

  /** What is typed ahead at a terminal is the shell's next command, and no input of ours. */
  static void refuseIfInputWaits(Stdin stdin) {
    boolean waiting;
    try {
      waiting = stdin.stream().available() > 0;
    } catch (IOException e) {
      waiting = false;
    }
    Usage.require(
        !waiting || stdin.isClosed() || stdin.isTerminal(),
        "Input is waiting on stdin; " + WAYS_FORWARD);
  }
}
