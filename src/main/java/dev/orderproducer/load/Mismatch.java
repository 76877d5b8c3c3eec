package dev.orderproducer.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.settings.SuggestedCommands;
import dev.orderproducer.wording.Count;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.ToLongFunction;
import org.apache.kafka.common.Uuid;

/** The ways in which a rerun can differ from its checkpoint, each with its own way forward. */
public record Mismatch(EarlierRuns earlier) {
  /** A load may gain this flag, because it changes no order that was accepted without it. */
  private static final String DROP_UNKNOWN = "--drop-unknown";

  public RefusalException otherKindOfLoad(boolean wasFeed) {
    return refusal(
        "it was run " + (wasFeed ? "with" : "without") + " --per-file",
        "Rerun it as it was. If this is a different set of orders, give it a new --load-id");
  }

  /** With other flags, every file of a feed would look new. */
  public void requireSameFeedFlags(
      SortedMap<String, String> stored, SortedMap<String, String> flags) {
    if (!agree(stored, flags)) {
      throw refusal(
          "its files were read with " + spell(stored) + ", and this run has " + spell(flags),
          "Rerun it with the flags that it had. Put files that need other flags in a folder of"
              + " their own, and give them a new --load-id");
    }
  }

  private static boolean agree(SortedMap<String, String> stored, SortedMap<String, String> flags) {
    SortedMap<String, String> withDropping = new TreeMap<>(stored);
    withDropping.put(DROP_UNKNOWN, "");
    return flags.equals(stored) || flags.equals(withDropping);
  }

  /**
   * Refuses a run that leaves out one of the checkpoint's topics, or finds it replaced. Without
   * ids, that shows only by its having too few offsets for the orders.
   */
  public void requireSameTopics(
      Map<String, Topic> topics,
      ToLongFunction<Topic> offsetsUsed,
      SuggestedCommands commands,
      String loadTopic) {
    Set<String> names = earlier.topicIds().keySet();
    names.stream()
        .filter(name -> !topics.containsKey(name))
        .findFirst()
        .ifPresent(
            name -> {
              throw otherTopic(name);
            });
    List<Topic> now = names.stream().map(topics::get).toList();
    ReplacedTopic replaced = new ReplacedTopic(earlier, commands, loadTopic);
    BooleanSupplier tooFewOffsets =
        () -> now.stream().filter(Topic::exists).mapToLong(offsetsUsed).sum() < earlier.orders();
    boolean identified = true;
    for (Topic topic : now) {
      String storedId = requireNonNull(earlier.topicIds().get(topic.name()));
      boolean known = isKnown(storedId) && isKnown(topic.id());
      if (!topic.exists()) {
        throw refusal(
            "their topic " + topic.name() + " has since been deleted", replaced.adviceIfGone());
      }
      if (known && !topic.id().equals(storedId)) {
        long offsets = offsetsUsed.applyAsLong(topic);
        throw offsets == 0 || tooFewOffsets.getAsBoolean()
            ? recreated(topic.name(), offsets, replaced)
            : refusal(
                "topic " + topic.name() + " has another id than the topic that they went to",
                replaced.adviceIfCopy(topic.name()));
      }
      identified &= known;
    }
    if (!identified && tooFewOffsets.getAsBoolean()) {
      throw recreated(
          String.join(" or ", names), now.stream().mapToLong(offsetsUsed).sum(), replaced);
    }
  }

  /** Checkpoints of release 0.1.0 hold the zero id where the cluster had none. */
  private static boolean isKnown(String id) {
    return !id.equals(Topic.UNKNOWN_ID) && !id.equals(Uuid.ZERO_UUID.toString());
  }

  private RefusalException otherTopic(String topic) {
    return refusal(
        "they went to topic " + topic + ", which this run does not use",
        earlier.topicIds().size() == 1
            ? "To finish that load, give --topic "
                + topic
                + ". To send the orders to another topic as well, give a new --load-id"
            : "Rerun it with the input and flags that it had");
  }

  private RefusalException recreated(String topic, long offsets, ReplacedTopic replaced) {
    return refusal(
        "their topic "
            + topic
            + (offsets == 0
                ? " has since been deleted and re-created"
                : " has been re-created, or is another topic of that name"),
        offsets == 0 ? replaced.adviceIfGone() : replaced.adviceIfTooSmall());
  }

  public RefusalException otherOrders(
      long ordersInInput, boolean gapsAreUnknown, boolean cellsWereTrimmed) {
    boolean fewer = ordersInInput < earlier.orders();
    return refusal(
        fewer
            ? "this input has only " + ordersInInput
            : "this input does not start with the same ones. A row has changed or moved, or a flag"
                + " such as --key-field differs",
        (fewer
                ? "Check that the export is complete, and run again with all of it. "
                : "Rerun it with the input and flags that it had. ")
            + (gapsAreUnknown
                ? "This load's checkpoint does not say where its rejects were. If you have mended"
                    + " one in place, or one now counts as good, delete the rows that the load's"
                    + " rejects file names, each with all of its lines. Add the mended rows after"
                    + " the last order, above any footer. If the load began with release 0.2.0,"
                    + " you can instead finish with release 0.2.0"
                : "If this is a different set of orders, give it a new --load-id. Do not do that"
                    + " for the same orders: they would be sent twice")
            + (cellsWereTrimmed
                ? ". This run trimmed cells or skipped a rule of dashes. If the load began with"
                    + " --no-trim, or with release 0.1.0, add --no-trim"
                : ""));
  }

  /** Refuses flags that would turn the same text into other bytes than in the earlier runs. */
  public void requireSameFlags(SortedMap<String, String> flags) {
    SortedMap<String, String> stored = earlier.schemas().flags();
    if (!earlier.schemas().uses().isEmpty() && !agree(stored, flags)) {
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
  public void requireSameKinds(SchemaHistory now) {
    for (String topic : earlier.topicIds().keySet()) {
      requireSameKind(topic, WireFormat.Part.VALUE, now);
      requireSameKind(topic, WireFormat.Part.KEY, now);
    }
  }

  /** A key has its schema's id among its bytes, which decide its partition and its compaction. */
  public void requireSameKeySchemas(SchemaHistory now) {
    for (String topic : earlier.topicIds().keySet()) {
      Optional<SchemaUse> stored = earlier.schemas().latest(topic, WireFormat.Part.KEY);
      Optional<Integer> id = now.latest(topic, WireFormat.Part.KEY).map(SchemaUse::id);
      if (stored.isPresent() && !stored.map(SchemaUse::id).equals(id)) {
        throw refusal(
            "their keys in %s were encoded with %s, and under another schema an equal key would count as another one"
                .formatted(topic, stored.get().describe()),
            "Rerun it with --key-schema " + stored.get().asFlagValue());
      }
    }
  }

  private void requireSameKind(String topic, WireFormat.Part part, SchemaHistory now) {
    Optional<SchemaUse> stored = earlier.schemas().latest(topic, part);
    if (stored.map(SchemaUse::framed).equals(now.latest(topic, part).map(SchemaUse::framed))) {
      return;
    }
    String flag = part.flag();
    throw refusal(
        "their %ss in %s were %s, unlike this run's"
            .formatted(
                part,
                topic,
                stored.map(use -> "encoded with " + use.describe()).orElse("plain text")),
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
    return RefusalException.provisional(
        "Load %s has committed %s, but %s. %s."
            .formatted(
                earlier.loadId(), Count.of(earlier.orders(), "order"), difference, wayForward));
  }
}
