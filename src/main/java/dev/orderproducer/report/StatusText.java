package dev.orderproducer.report;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.inspect.Status;
import dev.orderproducer.kafka.OffsetRange;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.LoadedOffsets;
import dev.orderproducer.ledger.SchemaUse;
import dev.orderproducer.store.StoredLoad;
import dev.orderproducer.wording.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A status, for people. */
public record StatusText(
    Status status, @Nullable String group, @Nullable String loadId, Optional<String> clusterId) {

  public List<String> lines() {
    List<String> lines = new ArrayList<>(status.partitions().isEmpty() ? List.of() : table());
    status.missingTopics().forEach(topic -> lines.add("Topic " + topic + " does not exist."));
    if (status.open().isEmpty() && !status.partitions().isEmpty()) {
      lines.add("No open transactions.");
    }
    status.open().forEach(open -> lines.add("Readers are held back by " + open.describe() + "."));
    if (group != null) {
      lines.add("Group " + group + " has a lag of " + status.lag() + ".");
    }
    for (Status.Partition p : status.partitions()) {
      if (p.lost() > 0) {
        lines.add(
            "Kafka deleted %s before group %s got there."
                .formatted(new OffsetRange(p.name(), p.start() - p.lost(), p.start() - 1), group));
      }
    }
    StoredLoad load = status.load();
    if (load != null) {
      lines.add(
          "Load %s has committed %s%s."
              .formatted(
                  loadId,
                  load.mayBeStale() ? "at least " : "",
                  Count.of(load.ledger().ordersSent(), "order")));
      lines.addAll(details(load.ledger()));
    }
    clusterId.ifPresent(id -> lines.add("Cluster id: " + id));
    return lines;
  }

  private static List<String> details(Ledger ledger) {
    LoadDetails details = new LoadDetails(ledger);
    List<String> lines = new ArrayList<>();
    if (ledger.time() != null) {
      lines.add("  Last commit: " + ledger.time());
    }
    if (details.rejected() > 0) {
      lines.add("  Rejected: " + details.rejected());
    }
    for (LoadedOffsets offsets : requireNonNullElse(ledger.offsets(), List.<LoadedOffsets>of())) {
      lines.add(
          "  In %s-%s, its orders lie between offsets %s and %s, perhaps among other writers' records."
              .formatted(
                  offsets.topic(),
                  offsets.partition(),
                  Objects.toString(offsets.first(), "unknown"),
                  offsets.last()));
    }
    for (SchemaUse use : ledger.settings().schemas().uses()) {
      lines.add(
          "  The %ss of %s %s: %s"
              .formatted(
                  use.part(),
                  use.topic(),
                  ledger.isFeed() ? "in the latest file" : "from order " + (use.from() + 1) + " on",
                  use.describe()));
    }
    details
        .conversionFlags()
        .forEach((flag, value) -> lines.add("  Converted with " + (flag + " " + value).strip()));
    return lines;
  }

  private List<String> table() {
    List<List<?>> rows = new ArrayList<>();
    rows.add(List.of("TOPIC", "PARTITION", "START", "STABLE", "HIGH-WATERMARK", "GROUP", "LAG"));
    for (Status.Partition p : status.partitions()) {
      rows.add(
          List.of(
              p.name().topic(),
              p.name().partition(),
              p.start(),
              p.stable(),
              p.highWatermark(),
              Objects.toString(p.group(), "-"),
              p.lag()));
    }
    return Table.lines(rows, group == null ? "lrrrr" : "lrrrrrr");
  }
}
