package dev.orderproducer.cli;

import dev.orderproducer.format.ReadOptions;
import dev.orderproducer.inspect.Status;
import dev.orderproducer.inspect.Survey;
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
    header = "Show offsets, open transactions, a group's lag and a load's progress.",
    description = {
      "",
      "  order-producer status -t orders --group billing --load-id 2026-12-31",
      ""
    })
final class StatusCommand implements Action {
  @Option(
      names = {"-t", "--topic"},
      paramLabel = "TOPIC",
      description = "Default: the load's topics, or else orders.")
  @Nullable String topic;

  @Option(names = "--group", paramLabel = "GROUP", description = "Show this group's lag.")
  @Nullable String group;

  @Mixin LoadOptions load = new LoadOptions();

  @Override
  public int run(Context context) {
    Usage.require(group == null || !group.isBlank(), "--group needs a name.");
    Status status =
        new Survey(context.cluster())
            .of(
                topic == null ? null : Usage.topic("--topic", topic),
                ReadOptions.DEFAULT_TOPIC,
                group,
                load.toLoad(null));
    if (context.terminal().json()) {
      context.terminal().result(new StatusJson(status, group, load.id));
    } else {
      new StatusText(status, group, load.id).lines().forEach(context.terminal()::result);
    }
    return ExitCode.OK;
  }
}
