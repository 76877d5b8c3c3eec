package dev.orderproducer.cli;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.cli.options.Converters;
import dev.orderproducer.cli.options.Usage;
import dev.orderproducer.input.options.ReadOptions;
import dev.orderproducer.inspect.Consumption;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.report.OrderPrinter;
import dev.orderproducer.report.Terminal;
import dev.orderproducer.run.Count;
import dev.orderproducer.run.FailureException;
import dev.orderproducer.schema.SchemaDecoder;
import dev.orderproducer.schema.registry.Registry;
import org.apache.kafka.common.IsolationLevel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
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
      converter = Converters.TopicName.class,
      paramLabel = "TOPIC",
      description = "Default: orders.")
  String topic = ReadOptions.DEFAULT_TOPIC;

  @Option(
      names = "--isolation",
      paramLabel = "LEVEL",
      description = "read_uncommitted shows aborted and open orders too. Default: read_committed.")
  Isolation isolation = Isolation.READ_COMMITTED;

  @ArgGroup Ending ending = new Ending();

  static final class Ending {
    @Option(names = "--follow", description = "Keep reading until stopped.")
    boolean follow;

    @Option(
        names = "--expect",
        paramLabel = "N",
        converter = Converters.NotNegative.class,
        description = "Wait up to --timeout for N orders, and exit 1 on any other count.")
    @Nullable Long expect;
  }

  @Option(
      names = "--group",
      converter = Converters.Name.class,
      paramLabel = "GROUP",
      description = "Start at this group's offsets, and commit what is printed.")
  @Nullable String group;

  @Option(
      names = "--until",
      paramLabel = "now",
      description = "Stop at the high watermarks, even if that splits a transaction.")
  @Nullable String until;

  private static final int UNDECODED_NAMED = 10;

  private long undecoded;

  enum Isolation {
    READ_COMMITTED,
    READ_UNCOMMITTED
  }

  @Override
  public int run(Context context) {
    boolean follow = ending.follow;
    Long expect = ending.expect;
    Usage.require(until == null || until.equals("now"), "--until takes the word now.");
    Usage.require(until == null || !follow, "Give --follow or --until, not both.");
    Terminal terminal = context.terminal();
    Registry registry = context.registry();
    OrderPrinter printer =
        terminal.orderPrinter(
            registry == null ? OrderDecoder.NONE : new SchemaDecoder(registry),
            problem -> {
              if (undecoded++ < UNDECODED_NAMED) {
                terminal.say(problem);
              }
            });
    Consumption consumption =
        new Consumption(
            context.cluster(),
            context.stop(),
            topic,
            IsolationLevel.valueOf(isolation.name()),
            group,
            new Stdout(printer, terminal));
    if (follow) {
      consumption.follow();
      return ExitCode.OK;
    }
    long count = consumption.read(requireNonNullElse(expect, 0L), until != null);
    if (undecoded > 0) {
      throw new FailureException(
          "Printed "
              + undecoded
              + " of the keys and values undecoded; check that this is the topic's registry.");
    }
    if (expect != null && count != expect) {
      throw new FailureException(
          "Expected %s in %s but read %s.".formatted(Count.of(expect, "order"), topic, count));
    }
    context.terminal().note("Read " + Count.of(count, "order") + " from " + topic + ".");
    return ExitCode.OK;
  }

  private record Stdout(OrderPrinter printer, Terminal terminal) implements Consumption.Output {
    @Override
    public void note(String note) {
      terminal.note(note);
    }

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
