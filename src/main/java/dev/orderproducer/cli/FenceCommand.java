package dev.orderproducer.cli;

import dev.orderproducer.cli.options.FlagTypes;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.TransactionAdmin;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code order-producer fence}. */
@Command(
    name = "fence",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    header = "End the transaction that a killed run left open.",
    description = {"", "  order-producer fence order-producer-1", ""})
final class FenceCommand implements Action {
  @Parameters(
      paramLabel = "TRANSACTIONAL_ID",
      converter = FlagTypes.Name.class,
      description = "As status shows it.")
  String id = "";

  @Override
  public int run(Context context) {
    Cluster cluster = context.announcedCluster();
    context.consent().require(() -> "Would fence " + id + ", and abort its open transaction.");
    Optional<Boolean> wasOpen = new TransactionAdmin(cluster).fence(id);
    JsonObject json =
        new JsonObject().with("transactionalId", id).with("wasOpen", wasOpen.orElse(null));
    String ended =
        wasOpen.orElse(false) ? " and ended its open transaction" : "; it had no open transaction";
    context.result(json, List.of("Fenced " + id + (wasOpen.isPresent() ? ended : "")));
    return ExitCode.OK;
  }
}
