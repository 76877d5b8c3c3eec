package dev.orderproducer.cli;

import dev.orderproducer.cli.options.FlagTypes;
import dev.orderproducer.cli.options.LoadTopicOption;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.publish.Forgetting;
import dev.orderproducer.publish.outcome.Outcome;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code order-producer forget}. */
@Command(
    name = "forget",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    header = "Remove a load's checkpoints, so that a rerun sends everything again.",
    description = {"", "  order-producer forget ci-seed", ""})
final class ForgetCommand implements Action {
  @Parameters(
      paramLabel = "LOAD_ID",
      converter = FlagTypes.Name.class,
      description = "As loads shows it.")
  String id = "";

  @Mixin LoadTopicOption topic = new LoadTopicOption();

  @Override
  public int run(Context context) {
    context.shutdown().producing(context.cluster().timeout());
    List<String> stillCounting = new ArrayList<>();
    Outcome outcome =
        Forgetting.run(
            context.announcedCluster(),
            new Load(id, topic.name()),
            context.consent(),
            stillCounting::add);
    context.shutdown().decided(ExitCode.of(outcome));
    if (outcome instanceof Outcome.Unfinished unfinished) {
      context.terminal().error(unfinished.error().cause(), unfinished.error().why());
      context
          .terminal()
          .say(
              outcome instanceof Outcome.Unknown
                  ? "The commit is in doubt; loads shows whether it is forgotten."
                  : "Nothing was forgotten.");
    } else {
      context.result(
          new JsonObject().with("forgotten", id),
          List.of(
              "Forgot load "
                  + id
                  + "; a rerun will send everything again"
                  + (stillCounting.isEmpty()
                      ? ""
                      : " once you also forget " + String.join(", ", stillCounting))));
    }
    return ExitCode.of(outcome);
  }
}
