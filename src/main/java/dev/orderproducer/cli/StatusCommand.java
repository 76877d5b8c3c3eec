package dev.orderproducer.cli;

import dev.orderproducer.cli.options.FlagTypes;
import dev.orderproducer.cli.options.LoadOptions;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.inspect.Status;
import dev.orderproducer.inspect.StatusReader;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.publish.Run;
import dev.orderproducer.report.StatusJson;
import dev.orderproducer.report.StatusText;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code order-producer status}. */
@Command(
    name = "status",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    header = "Show offsets, open transactions, lag and a load's progress.",
    description = {
      "",
      "  order-producer status -t orders --group billing --load-id 2026-12-31",
      ""
    })
final class StatusCommand implements Action {
  @Option(
      names = {"-t", "--topic"},
      converter = FlagTypes.TopicName.class,
      paramLabel = "TOPIC",
      description = "Default: the load's topics, or else orders.")
  @Nullable String topic;

  @Option(
      names = "--group",
      converter = FlagTypes.Name.class,
      paramLabel = "GROUP",
      description = "Show this group's lag.")
  @Nullable String group;

  @Mixin LoadOptions load = new LoadOptions();

  @Override
  public int run(Context context) {
    Load asked = load.toLoad().orElse(null);
    String loadId = asked == null ? null : asked.id();
    Status status =
        new StatusReader(context.announcedCluster())
            .read(
                topic,
                ReadOptions.DEFAULT_TOPIC,
                group,
                asked == null ? null : Run.loadTopic(context.cluster(), asked));
    context.result(
        new StatusJson(status, group, loadId).toJson(),
        new StatusText(
                status, group, loadId, topic == null ? context.cluster().id() : Optional.empty())
            .lines());
    return ExitCode.OK;
  }
}
