package dev.orderproducer.cli;

import dev.orderproducer.cli.options.LoadTopicOption;
import dev.orderproducer.load.Load;
import dev.orderproducer.load.LoadTopic;
import dev.orderproducer.report.LoadList;
import dev.orderproducer.run.FailureException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code order-producer loads}. */
@Command(
    name = "loads",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    header = "List every load's checkpoints.",
    description = {"", "  order-producer loads -o json", ""})
final class LoadsCommand implements Action {
  @Mixin LoadTopicOption topic = new LoadTopicOption();

  @Override
  public int run(Context context) {
    List<FailureException> unreadable = new ArrayList<>();
    LoadList list =
        new LoadList(
            new LoadTopic(context.announcedCluster(), new Load("", topic.name()), false)
                .list(unreadable::add));
    context.result(list.toJson(), list.lines());
    if (list.found().heldBack()) {
      context.terminal().say("An open transaction in the load topic may hide newer checkpoints.");
    }
    unreadable.forEach(failure -> context.terminal().say(String.valueOf(failure.getMessage())));
    return unreadable.isEmpty() ? ExitCode.OK : ExitCode.FAILED;
  }
}
