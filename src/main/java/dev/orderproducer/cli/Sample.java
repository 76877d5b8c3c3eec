package dev.orderproducer.cli;

import dev.orderproducer.cli.options.Usage;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.input.text.Stdin;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import java.io.IOException;
import java.util.List;

/**
 * The two orders that are sent when none are given. It keeps fruit away from someone who meant to
 * send their own orders, and gave none by mistake.
 */
record Sample(OrderSource orders, Stdin stdin) implements OrderSource {
  static final List<String> ORDERS = List.of("order1=apple", "order2=banana");

  private static final String WAYS_FORWARD =
      "add - to send it, or --sample or </dev/null to send the sample.";

  static Sample unasked(OrderSource orders, String topic, Context context) {
    Usage.require(
        topic.equals(ReadOptions.DEFAULT_TOPIC),
        "No orders given for topic "
            + topic
            + "; name a file, or - for stdin, or add --sample to send the sample there.");
    Usage.require(
        !context.stdin().hasWriter(), "Another command is piping into stdin; " + WAYS_FORWARD);
    Sample sample = new Sample(orders, context.stdin());
    sample.refuseIfNotMeant();
    context
        .terminal()
        .note("No orders given, so this is the sample: " + String.join(", ", ORDERS) + ".");
    return sample;
  }

  @Override
  public void read(OrderSink sink) {
    orders.read(sink);
  }

  /** What is typed ahead at a terminal is the shell's next command, and no input of ours. */
  @Override
  public void refuseIfNotMeant() {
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
