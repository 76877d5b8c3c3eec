package dev.orderproducer.cli;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.format.OrderPrinter;
import dev.orderproducer.format.ReadOptions;
import dev.orderproducer.inspect.Consumption;
import dev.orderproducer.order.Count;
import dev.orderproducer.order.Failure;
import dev.orderproducer.order.Order;
import dev.orderproducer.publish.Outcome;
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

  @Option(
      names = "--until",
      paramLabel = "now",
      description = "Stop at the high watermarks, even if that splits a transaction.")
  @Nullable String until;

  enum Isolation {
    READ_COMMITTED,
    READ_UNCOMMITTED
  }

  @Override
  public int run(Context context) {
    Usage.require(!follow || expect == null, "Give --follow or --expect, not both.");
    Usage.require(expect == null || expect >= 0, "--expect cannot be negative.");
    Usage.require(group == null || !group.isBlank(), "--group needs a name.");
    Usage.require(until == null || until.equals("now"), "--until takes the word now.");
    Usage.require(until == null || !follow, "Give --follow or --until, not both.");
    Terminal terminal = context.terminal();
    Consumption consumption =
        new Consumption(
            context.cluster(),
            Usage.topic("--topic", topic),
            IsolationLevel.valueOf(isolation.name()),
            group,
            new Stdout(terminal.orderPrinter(), terminal));
    if (follow) {
      consumption.follow();
      return ExitCode.OK;
    }
    long count = consumption.read(requireNonNullElse(expect, 0L), until != null);
    if (expect != null && count != expect) {
      throw new Failure(
          "Expected %s in %s but read %s.".formatted(Count.of(expect, "order"), topic, count));
    }
    context.terminal().note("Read " + Count.of(count, "order") + " from " + topic + ".");
    return ExitCode.OK;
  }

  /** Orders that are missing matter more than the signal that ended the read. */
  @Override
  public int fail(Context context, Outcome.Unfinished outcome) {
    Outcome.Trouble trouble = outcome.trouble();
    return Action.super.fail(
        context, trouble.cause() instanceof Failure ? new Outcome.Failed(trouble) : outcome);
  }

  private record Stdout(OrderPrinter printer, Terminal terminal) implements Consumption.Output {
    @Override
    public void missing(String what) {
      terminal.say(what);
    }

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
