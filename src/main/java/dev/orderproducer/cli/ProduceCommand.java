package dev.orderproducer.cli;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.cluster.Stop;
import dev.orderproducer.cluster.Waiter;
import dev.orderproducer.format.FileOrders;
import dev.orderproducer.format.ReadOptions;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.publish.Outcome;
import dev.orderproducer.publish.Plan;
import dev.orderproducer.publish.Progress;
import dev.orderproducer.publish.Publisher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * {@code order-producer [FILE...]}: sends the sample, {@code --order}s or files, all in the same
 * way.
 */
@Command(
    name = "order-producer",
    versionProvider = Version.class,
    subcommands = {ConsumeCommand.class, StatusCommand.class, FenceCommand.class},
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    header = "Writes orders to Kafka in a transaction: all of them or none.",
    description = {
      "",
      "  order-producer --bootstrap localhost:9092    # the sample",
      "  order-producer --order order3=cherry --order order4=mango",
      "  order-producer orders.csv --key-field order_id",
      "  order-producer big.jsonl.gz --key-field id --load-id 2026-12-31 --commit-every 100000",
      "  export-orders | order-producer - --format json --key-field id --expect 1200",
      "  order-producer consume --expect 2",
      ""
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Did what was asked.",
      "1:Failed. This run committed nothing and is safe to repeat.",
      "2:Refused: wrong flags, input, topic or checkpoint. Nothing was sent.",
      "3:Partial: part of a load is committed. The same command resumes it.",
      "4:Unknown: a commit is in doubt. Treat any unlisted code as 4.",
      "130, 143:Stopped by SIGINT or SIGTERM. This run committed nothing."
    })
final class ProduceCommand implements Action {
  @Parameters(paramLabel = "FILE", description = "Files to send, in order. - is stdin.")
  List<String> files = new ArrayList<>();

  @Option(names = "--order", paramLabel = "KEY=VALUE", description = "One order. Repeatable.")
  List<String> orders = new ArrayList<>();

  @Option(
      names = {"-t", "--topic"},
      paramLabel = "TOPIC",
      description = "Default: orders.")
  @Nullable String topic;

  @Option(
      names = "--dry-run",
      description = "Check the input and print its orders. Needs no broker.")
  boolean dryRun;

  @Option(
      names = "--sample",
      description = "Send the sample, to any topic and whatever is on stdin.")
  boolean sampleAsked;

  @Mixin InputOptions input = new InputOptions();
  @Mixin TransactionOptions transaction = new TransactionOptions();
  @Mixin CommonOptions common = new CommonOptions();

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Spec @Nullable CommandSpec spec;

  private final Report report = new Report();

  @Override
  public int run(Context context) {
    // First, because a login that the shell split into words would otherwise be taken for files.
    var unused = context.cluster();
    ReadOptions read = input.toReadOptions(topic == null ? null : Usage.topic("--topic", topic));
    boolean sample = files.isEmpty() && orders.isEmpty();
    checkInputs(read);
    Usage.require(sample || !sampleAsked, "Give --sample or your own orders, not both.");
    boolean unasked = sample && !sampleAsked;
    Plan plan =
        transaction.toPlan(
            sample,
            read.topicOrDefault(),
            unasked ? () -> Sample.refuseIfInputWaits(context.stdin()) : () -> {});
    if (unasked) {
      Sample.sendUnasked(context, read.topicOrDefault());
    }
    if (files.isEmpty()) {
      OrderSource listed = ListedOrders.of(read.topicOrDefault(), sample ? Sample.ORDERS : orders);
      return produce(context, plan, listed, Progress.UNSEEN);
    }
    try (FileOrders source = open(context, read)) {
      if (plan.load() != null) {
        source.refuseCutPipes();
      }
      return produce(context, plan, source, new FileProgress(source, context.terminal()));
    }
  }

  private FileOrders open(Context context, ReadOptions read) {
    if (files.contains(FileOrders.STDIN) && context.stdin().isTerminal()) {
      String keys = dryRun ? "Ctrl-D ends them." : "Ctrl-D commits them, and Ctrl-C sends nothing.";
      context.terminal().note("Type the orders. " + keys);
    }
    // A pipe may take as long as its writer does, but a signal must still end the wait.
    Future<FileOrders> opening = Waiter.start(() -> FileOrders.open(files, read, context.stdin()));
    Stop stop = context.shutdown().stop();
    Waiter.finishes(opening, stop::requested);
    stop.check();
    return Waiter.result(opening);
  }

  private void checkInputs(ReadOptions read) {
    Usage.require(files.isEmpty() || orders.isEmpty(), "Give files or --order, not both.");
    Usage.require(
        Collections.frequency(files, FileOrders.STDIN) <= 1,
        "Stdin can be read only once; give - once.");

    List<String> flags =
        requireNonNull(spec).commandLine().getParseResult().matchedOptions().stream()
            .map(OptionSpec::longestName)
            .toList();
    InputOptions.refuseIdleFlags(flags, files.stream().map(read::formatOf).toList());
  }

  private int produce(Context context, Plan plan, OrderSource source, Progress progress) {
    if (dryRun) {
      return new DryRun(context, plan, progress).print(source);
    }
    context.shutdown().producing(common.timeout);
    try (Publisher publisher =
        new Publisher(context.cluster(), plan, context.terminal().problems(), report.tally())) {
      return report.print(context, publisher.publish(source, progress), plan.transactionalId());
    }
  }

  @Override
  public int fail(Context context, Outcome.Unfinished outcome) {
    return dryRun ? Action.super.fail(context, outcome) : report.printEscaped(context, outcome);
  }
}
