package dev.orderproducer.cli;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.cli.options.BackfillOptions;
import dev.orderproducer.cli.options.CommonOptions;
import dev.orderproducer.cli.options.FeedOptions;
import dev.orderproducer.cli.options.FlagTypes;
import dev.orderproducer.cli.options.InputOptions;
import dev.orderproducer.cli.options.SchemaOptions;
import dev.orderproducer.cli.options.ShapingOptions;
import dev.orderproducer.cli.options.TransactionOptions;
import dev.orderproducer.cli.options.TypedFlags;
import dev.orderproducer.cli.options.Usage;
import dev.orderproducer.input.FileEnd;
import dev.orderproducer.input.FileOrders;
import dev.orderproducer.input.Format;
import dev.orderproducer.input.ListedOrders;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.job.CheckOptions;
import dev.orderproducer.job.Job;
import dev.orderproducer.job.MissingTopics;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Causes;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.publish.CommitOptions;
import dev.orderproducer.publish.Run;
import dev.orderproducer.publish.SendOptions;
import dev.orderproducer.publish.outcome.ReceiptLog;
import dev.orderproducer.publish.outcome.Result;
import dev.orderproducer.report.JsonReport;
import dev.orderproducer.report.Terminal;
import dev.orderproducer.report.TextReport;
import dev.orderproducer.schema.SchemaFlags;
import dev.orderproducer.schema.SchemaLookup;
import dev.orderproducer.schema.registry.Registry;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/**
 * {@code order-producer [FILE...]}: sends the sample, {@code --order}s or files, all in the same
 * way.
 */
@Command(
    name = "order-producer",
    versionProvider = Version.class,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    header = "Writes orders to Kafka in a transaction: all of them or none.",
    description = {
      "",
      "  order-producer --bootstrap localhost:9092    # the sample",
      "  order-producer --order order3=cherry --order order4=mango",
      "  order-producer orders.csv --key-field id --dry-run    # needs no broker",
      "  order-producer -b kafka:9092 orders.csv --key-field id -t shop --plan",
      "  order-producer -b kafka:9092 orders.csv --key-field id -t shop --create-topic",
      "  order-producer -b kafka:9092 orders.csv --key-field id --registry URL",
      "  order-producer items.csv --key-field id --group-into lines=item,qty",
      "  order-producer big.jsonl --key-field id --load-id dec --commit-every 100000",
      "  order-producer exports/*.csv --key-field id --load-id shop --per-file",
      "  order-producer table.csv --key-field id --load-id table --per-file \\",
      "      --once-per change    # sends the rows that are new or have changed",
      "  order-producer consume -b kafka:9092 -t shop --expect 2",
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
sealed class ProduceCommand implements Action permits AllCommands {
  @Parameters(paramLabel = "FILE", description = "Files to send, one after another. - is stdin.")
  List<String> files = new ArrayList<>();

  @Option(names = "--order", paramLabel = "KEY=VALUE", description = "One order. Repeatable.")
  List<String> orders = new ArrayList<>();

  @Option(
      names = {"-t", "--topic"},
      converter = FlagTypes.TopicName.class,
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
  @Mixin ShapingOptions shaping = new ShapingOptions();
  @Mixin SchemaOptions schema = new SchemaOptions();
  @Mixin TransactionOptions transaction = new TransactionOptions();
  @Mixin BackfillOptions backfill = new BackfillOptions();
  @Mixin FeedOptions feed = new FeedOptions();
  @Mixin CommonOptions common = new CommonOptions();

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Spec @Nullable CommandSpec spec;

  private final long startNanos = System.nanoTime();

  @Override
  public int run(Context context) {
    // First, because a login that the shell split into words would otherwise be taken for files.
    Cluster cluster = context.cluster();
    Terminal terminal = context.terminal();
    try (Run run = newRun(context)) {
      if (dryRun) {
        TextReport.printDryRun(run, terminal);
        return ExitCode.OK;
      }
      if (common.registry == null) {
        cluster.settings().requireRegistryOfThisCluster();
      }
      context.shutdown().producing(common.timeout());
      var unused = context.announcedCluster();
      return report(context, backfill.plan ? run.plan() : run.publish());
    }
  }

  private Run newRun(Context context) {
    ReadOptions read = input.toReadOptions(topic, shaping.toShaping(), feed);
    List<Format> formats = checkInputs(read);
    boolean sample = files.isEmpty() && orders.isEmpty();
    Usage.require(sample || !sampleAsked, "Give --sample or your own orders, not both.");
    Usage.require(
        !sample || sampleAsked || common.propertiesFile().isEmpty(),
        "No orders given; name a file, or - for stdin. With a properties file or a profile, the"
            + " sample needs --sample.");
    CommitOptions commits = transaction.toCommitOptions(sample, backfill);
    CheckOptions check =
        transaction.toCheckOptions(sample, backfill, read.csv().shaping().group() != null);
    MissingTopics missing =
        transaction.missingTopics(
            sample && read.topicOrDefault().equals(ReadOptions.DEFAULT_TOPIC));
    Optional<Load> load = transaction.loadOptions.toLoad();
    ReceiptLog receipts = backfill.receipts(load);
    List<Header> headers = transaction.headers();
    Registry registry = context.registry();
    SchemaFlags flags = schema.toFlags(common.registry != null, registry != null, read, dryRun);
    SchemaLookup schemas =
        new SchemaLookup(flags, context.cluster().settings(), registry, context.terminal());
    FileEnd end = feed.fileEnd(load.isPresent(), files);
    Usage.require(
        end != FileEnd.GROWING || read.csv().shaping().group() == null,
        "Give --group-into or --growing, not both: the last order may still get rows.");
    Flags typed = TypedFlags.of(parsed(), read, context.cluster().settings());
    Terms terms = feed.toTerms(load.isPresent(), formats.contains(Format.CSV), typed, check, files);

    List<OrderSource> inputs =
        files.isEmpty()
            ? List.of(listed(context, read.topicOrDefault()))
            : open(context, read, end);
    return new Run(
        new Job(inputs, load, terms, check, schemas, headers, missing, sample),
        new SendOptions(commits, receipts, context.consent()),
        context.cluster());
  }

  private OrderSource listed(Context context, String topic) {
    OrderSource listed =
        new ListedOrders(
            topic,
            (orders.isEmpty() ? Sample.ORDERS : orders)
                .stream().map(order -> Usage.pair("--order KEY=VALUE", order)).toList());
    return orders.isEmpty() && !sampleAsked ? Sample.unasked(listed, topic, context) : listed;
  }

  private List<OrderSource> open(Context context, ReadOptions read, FileEnd end) {
    boolean typed = files.contains(FileOrders.STDIN) && context.stdin().isTerminal();
    if (typed) {
      String keys = dryRun ? "Ctrl-D ends them." : "Ctrl-D commits them, and Ctrl-C sends nothing.";
      context.terminal().note("Type the orders. " + keys);
    }
    // A pipe may take as long as its writer does, but a signal must still end the wait.
    Future<List<OrderSource>> opening =
        Background.start(
            () ->
                feed.perFile
                    ? FileOrders.openEach(files, read, end, context.stdin(), context.terminal())
                    : List.of(
                        FileOrders.open(files, read, end, context.stdin(), context.terminal())));
    StopSignal stop = context.stop();
    Background.finishes(
        opening,
        stop::requested,
        "the piped input to end, since nothing is sent until it does",
        typed || files.stream().allMatch(name -> new File(name).isFile())
            ? Notes.NONE
            : context.terminal());
    stop.check();
    return Background.result(opening);
  }

  /** Returns the formats of the inputs. */
  private List<Format> checkInputs(ReadOptions read) {
    Usage.require(files.isEmpty() || orders.isEmpty(), "Give files or --order, not both.");
    Usage.require(
        Collections.frequency(files, FileOrders.STDIN) <= 1,
        "Stdin can be read only once; give - once.");

    Usage.require(!dryRun || !backfill.plan, "Give --dry-run or --plan, not both.");
    // A feed refuses each stray entry by itself, unless its pattern has matched nothing else.
    List<String> fitting =
        files.stream().filter(name -> !feed.perFile || read.whyStray(name).isEmpty()).toList();
    List<String> orderFiles = fitting.isEmpty() ? files : fitting;
    backfill.refuseOverwriting(
        Stream.of(
                orderFiles.stream()
                    .map(name -> Path.of(name.equals(FileOrders.STDIN) ? "/dev/stdin" : name)),
                schema.files(),
                common.propertiesFile().stream())
            .flatMap(paths -> paths)
            .toList());
    List<String> flags = parsed().matchedOptions().stream().map(OptionSpec::longestName).toList();
    List<Format> formats = orderFiles.stream().map(read::formatOf).toList();
    InputOptions.refuseIdleFlags(flags, formats, read);
    return formats;
  }

  private ParseResult parsed() {
    return requireNonNull(spec).commandLine().getParseResult();
  }

  @Override
  public int fail(Context context, Throwable cause) {
    return dryRun
        ? Action.super.fail(context, cause)
        : report(context, Result.before(cause, context::explain));
  }

  /** Prints the ending and returns its exit code, which no failure to print can change. */
  private int report(Context context, Result result) {
    int code = ExitCode.of(result.outcome());
    context.shutdown().decided(code);
    Terminal terminal = context.terminal();
    Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
    try {
      TextReport text = new TextReport(result.outcome(), result.totals(), elapsed, !feed.growing);
      text.printDetails(terminal);
      if (terminal.json()) {
        terminal.result(new JsonReport(result, elapsed, context.clusterJson()).toJson());
      } else {
        text.resultLine().ifPresent(terminal::result);
      }
    } catch (RuntimeException | Error e) {
      terminal.say(
          "Could not print the result (" + Causes.rootMessage(e) + "); the exit code holds.");
    }
    return code;
  }
}
