package dev.orderproducer.cli;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.cluster.Failure;
import dev.orderproducer.format.OrderPrinter;
import dev.orderproducer.format.ReadOptions;
import dev.orderproducer.inspect.Consumption;
import dev.orderproducer.order.Count;
import dev.orderproducer.order.Order;
import org.apache.kafka.common.IsolationLevel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code order-producer consume}. */
@Command(
    name = "consume",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    header = "Print a topic's committed orders, then exit.",
    description = {
      "",
      "  order-producer consume --expect 2",
      "  order-producer consume -t orders -o json > dump.jsonl",
      ""
    })
final class ConsumeCommand implements Action {
  @Option(
      names = {"-t", "--topic"},
      paramLabel = "TOPIC",
      description = "Default: orders.")
  String topic = ReadOptions.DEFAULT_TOPIC;

  @Option(
      names = "--isolation",
      paramLabel = "LEVEL",
      description = "read_uncommitted shows aborted and open orders too. Default: read_committed.")
  Isolation isolation = Isolation.READ_COMMITTED;

  @Option(names = "--follow", description = "Keep reading until stopped.")
  boolean follow;

  @Option(
      names = "--expect",
      paramLabel = "N",
      description = "Wait up to --timeout for N orders, and exit 1 on any other count.")
  @Nullable Long expect;

  @Option(
      names = "--group",
      paramLabel = "GROUP",
      description = "Start at this group's offsets, and commit what is printed.")
  @Nullable String group;

  enum Isolation {
    READ_COMMITTED,
    READ_UNCOMMITTED
  }

  @Override
  public int run(Context context) {
    Usage.require(!follow || expect == null, "Give --follow or --expect, not both.");
    Usage.require(expect == null || expect >= 0, "--expect cannot be negative.");
    Usage.require(group == null || !group.isBlank(), "--group needs a name.");
    Consumption consumption =
        new Consumption(
            context.cluster(),
            Usage.topic("--topic", topic),
            IsolationLevel.valueOf(isolation.name()),
            group);
    Consumption.Output output = new Stdout(context.terminal().orderPrinter());
    if (follow) {
      consumption.follow(output);
      return ExitCode.OK;
    }
    long count = consumption.read(output, requireNonNullElse(expect, 0L));
    if (expect != null && count != expect) {
      throw new Failure(
          "Expected %s in %s but read %s.".formatted(Count.of(expect, "order"), topic, count));
    }
    context.terminal().note("Read " + Count.of(count, "order") + " from " + topic + ".");
    return ExitCode.OK;
  }

  private record Stdout(OrderPrinter printer) implements Consumption.Output {
    @Override
    public void print(Order order, long offset) {
      printer.print(order, offset);
    }

    @Override
    public void flush() {
      printer.flush();
    }
  }
}
