package dev.orderproducer.cli;

import dev.orderproducer.cli.options.FlagTypes;
import dev.orderproducer.cli.options.Usage;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.inspect.Consumption;
import dev.orderproducer.inspect.RecordFilter;
import dev.orderproducer.inspect.Selection;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.report.OrderPrinter;
import dev.orderproducer.report.Printable;
import dev.orderproducer.report.Terminal;
import dev.orderproducer.schema.SchemaDecoder;
import dev.orderproducer.schema.registry.Registry;
import dev.orderproducer.wording.Count;
import dev.orderproducer.wording.Durations;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.IsolationLevel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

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
      "  order-producer consume --last 5",
      "  order-producer consume -t orders -o json > dump.jsonl",
      ""
    })
final class ConsumeCommand implements Action {
  @Option(
      names = {"-t", "--topic"},
      converter = FlagTypes.TopicName.class,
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
        converter = FlagTypes.NotNegative.class,
        description = "Wait up to --timeout for N orders, and exit 1 on any other count.")
    @Nullable Long expect;
  }

  @Option(
      names = "--group",
      converter = FlagTypes.Name.class,
      paramLabel = "GROUP",
      description = "Start at this group's offsets, and commit what is printed.")
  @Nullable String group;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      converter = Time.class,
      description =
          "Only orders from this time on: ISO with a zone, epoch milliseconds, a duration ago such"
              + " as 2h, or now.")
  Selection.@Nullable Moment since;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      converter = Time.class,
      description = "Only orders before this time. now stops at the high watermarks.")
  Selection.@Nullable Moment until;

  @Option(
      names = "--last",
      paramLabel = "N",
      converter = FlagTypes.Positive.class,
      description = "Only the N newest orders.")
  @Nullable Integer last;

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "Only orders with this key, as it is printed. Repeatable: any of them.")
  List<String> keys = new ArrayList<>();

  @Option(
      names = {"-H", "--header"},
      paramLabel = "NAME=VALUE",
      description = "Only orders with this header. Repeatable: all of them.")
  List<String> headers = new ArrayList<>();

  static final class Time implements ITypeConverter<Selection.Moment> {
    @Override
    public Selection.Moment convert(String text) {
      if (text.equals("now")) {
        return Selection.Moment.NOW;
      }
      // Other digits are likelier seconds or a date.
      if (text.matches("0|(?!20\\d{10}$)\\d{11,13}")) {
        return new Selection.Moment(Long.parseLong(text));
      }
      try {
        Instant time =
            text.matches("\\d+[a-z]+")
                ? Instant.now().minus(Durations.parseUnlimited(text))
                : OffsetDateTime.parse(
                        text.replaceFirst(" ?([+-]\\d\\d):?(\\d\\d)$", "$1:$2").replace(' ', 'T'))
                    .toInstant();
        // Timestamps are whole milliseconds, so a bound between two is the later one.
        return new Selection.Moment(time.plusNanos(999_999).toEpochMilli());
      } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
        throw new TypeConversionException(
            "'"
                + text
                + "' is not now, a duration such as 2h, milliseconds since 1970, or a time with a"
                + " zone such as 2026-12-31T09:30:00Z");
      }
    }
  }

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
    Usage.require(last == null || expect == null, "Give --last or --expect, not both.");
    Usage.require(
        group == null || (since == null && last == null && (until == null || until.isNow())),
        "--group would pass over the orders outside a range for good; leave out one or the other.");
    Usage.require(
        since == null || until == null || until.isNow() || since.millis() < until.millis(),
        "--since must be before --until.");
    Usage.require(until == null || !follow, "Give --follow or --until, not both.");
    boolean filters = !keys.isEmpty() || !headers.isEmpty();
    Usage.require(
        group == null || !filters,
        "--group would pass over the other orders for good; remove either --group, or --key and"
            + " --header.");
    Terminal terminal = context.terminal();
    Registry registry = context.registry();
    if (!context.trustsRegistry()) {
      terminal.say(
          "The properties name this registry together with other servers, so records may be decoded"
              + " wrongly, and get no fingerprints; --registry confirms it.");
    }
    OrderDecoder decoder =
        registry == null
            ? OrderDecoder.NONE
            : new SchemaDecoder(registry, context.trustsRegistry(), terminal);
    RecordFilter filter =
        filters
            ? new RecordFilter(
                keys,
                headers.stream().map(header -> Usage.pair("--header NAME=VALUE", header)).toList(),
                decoder,
                Printable::of)
            : null;
    OrderPrinter printer =
        terminal.orderPrinter(
            decoder,
            problem -> {
              if (undecoded++ < UNDECODED_NAMED) {
                terminal.say(problem);
              }
            });
    Consumption consumption =
        new Consumption(
            context.announcedCluster(),
            new Selection(
                topic, IsolationLevel.valueOf(isolation.name()), group, since, until, last, filter),
            printer);
    if (group != null) {
      context
          .consent()
          .require(() -> "Would move the offsets of group " + group + " in " + topic + ".");
    }
    if (follow) {
      consumption.follow();
      return ExitCode.OK;
    }
    long count = consumption.read(expect);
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
    String tombstones =
        printer.tombstones() == 0
            ? ""
            : ", including " + Count.of(printer.tombstones(), "tombstone");
    terminal.note("Read " + Count.of(count, "order") + " from " + topic + tombstones + ".");
    return ExitCode.OK;
  }
}
