package dev.orderproducer.load;

import static java.util.stream.Collectors.joining;

import dev.orderproducer.order.WireFormat;
import dev.orderproducer.run.RefusalException;
import dev.orderproducer.wording.Count;
import java.util.Optional;
import java.util.SortedMap;

/** The ways in which a rerun can differ from its checkpoint, each with its own way forward. */
public final class Mismatch {
  private final Load load;
  private final Checkpoint checkpoint;

  public Mismatch(Load load, Checkpoint checkpoint) {
    this.load = load;
    this.checkpoint = checkpoint;
  }

  /** Adds the likeliest cause, for an input that was trimmed. */
  public static RefusalException afterTrimming(RefusalException mismatch) {
    return new RefusalException(
        mismatch.getMessage()
            + " This run trimmed cells or skipped a rule of dashes: if the load began with"
            + " --no-trim, or with release 0.1.0, add --no-trim.");
  }

  RefusalException fewerOrders(long orders) {
    return refusal(
        "this input has only " + orders,
        "Check that the export is complete, and run again with all of it. If these are other"
            + " orders, give a new --load-id; for the same ones, that would send them again");
  }

  RefusalException otherOrders() {
    if (checkpoint.rejected() > 0) {
      return refusal(
          "this input does not start with the same ones, as when rejects were mended in place",
          "Finish this load with the file as it was. Then load only the mended rows, under a new"
              + " --load-id; the whole file would send the others again");
    }
    return refusal(
        "this input does not start with the same ones (a row, the order of rows, or a flag such as"
            + " --key-field differs)",
        "Rerun it with the input and flags that it had. If these are other orders, give a new"
            + " --load-id; for the same ones, that would send them again");
  }

  RefusalException otherTopic(String topic) {
    return refusal(
        "they went to topic " + topic + ", which this run does not use",
        checkpoint.topicIds().size() == 1
            ? "To finish that load, give --topic "
                + topic
                + "; to load another topic as well, give a new --load-id"
            : "Rerun it with the input and flags that it had");
  }

  RefusalException topicGone(String topic, boolean recreated) {
    return refusal(
        "their topic " + topic + " has since been deleted" + (recreated ? " and re-created" : ""),
        checkpoint.topicIds().size() == 1
            ? "They went with it, so give a new --load-id to load the input from its start"
            : "Its orders went with it. Load those alone, and any that were not yet sent, under a"
                + " new --load-id; the whole input would double the other topics' orders");
  }

  /**
   * Refuses a run whose flags would turn the same text into other bytes than the earlier runs did.
   */
  public void requireSameFlags(SortedMap<String, String> flags) {
    SortedMap<String, String> stored = checkpoint.schemas().flags();
    if (!checkpoint.schemas().uses().isEmpty() && !stored.equals(flags)) {
      throw refusal(
          "they were converted with " + spell(stored) + ", and this run has " + spell(flags),
          "Rerun it with the flags that it had");
    }
  }

  private static String spell(SortedMap<String, String> flags) {
    return flags.isEmpty()
        ? "none of --message, --time-zone, --date-format and --drop-unknown"
        : flags.entrySet().stream()
            .map(flag -> (flag.getKey() + " " + flag.getValue()).strip())
            .collect(joining(" "));
  }

  /** Refuses a run that would switch a topic between plain and encoded. */
  void requireSameKind(String topic, WireFormat.Part part, SchemaHistory now) {
    Optional<SchemaUse> stored = checkpoint.schemas().at(topic, part, Long.MAX_VALUE);
    if (stored
        .map(SchemaUse::framed)
        .equals(now.at(topic, part, Long.MAX_VALUE).map(SchemaUse::framed))) {
      return;
    }
    String flag = part.flag();
    throw refusal(
        "their "
            + part
            + "s in "
            + topic
            + " were "
            + stored.map(use -> "encoded with " + use.describe()).orElse("plain text")
            + ", unlike this run's",
        "Rerun it with "
            + stored
                .map(
                    use ->
                        use.framed()
                            ? "its --registry, and no " + flag + " none"
                            : "that " + flag + ", and no registry")
                .orElse(flag + " none"));
  }

  private RefusalException refusal(String difference, String wayForward) {
    return new RefusalException(
        "Load %s has committed %s, but %s. %s."
            .formatted(load.id(), Count.of(checkpoint.orders(), "order"), difference, wayForward));
  }
}
