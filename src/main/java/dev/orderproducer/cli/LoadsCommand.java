package dev.orderproducer.cli;

import dev.orderproducer.cli.options.LoadTopicOption;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.publish.Run;
import dev.orderproducer.report.LoadList;
import dev.orderproducer.store.AllLoads;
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
    AllLoads found =
        Run.loadTopic(context.announcedCluster(), new Load("", topic.name())).peekAtAllLoads();
    LoadList list = new LoadList(found);
    context.result(list.toJson(), list.lines());
    if (found.mayBeStale()) {
      context.terminal().say("An open transaction in the load topic may hide newer checkpoints.");
    }
    found
        .unreadable()
        .forEach(failure -> context.terminal().say(String.valueOf(failure.getMessage())));
    return found.unreadable().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
  }
}
