package dev.orderproducer.guard;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.EarlierRuns;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.lifecycle.RefusalException;
import java.util.List;
import java.util.Map;

/**
 * A checkpoint says nothing of a topic that has replaced the one which its orders went to. Starting
 * again is right only if the orders are gone, and a mirror has them under another topic id.
 */
final class ReplacedTopic implements Guard.OfLedger {
  @Override
  public void judge(RunFacts run) {
    run.ledger().takenOver().forEach(other -> new Case(run, other.earlierRuns()).judge());
    new Case(run, run.ledger().earlierRuns()).judge();
  }

  private record Case(RunFacts run, EarlierRuns earlier) {
    /** Without ids, a replaced topic shows only by its having too few offsets for the orders. */
    void judge() {
      boolean identified = true;
      for (Map.Entry<String, String> stored : earlier.topicIds().entrySet()) {
        Topic topic =
            run.topics().find(stored.getKey()).orElseThrow(() -> deleted(stored.getKey()));
        boolean known =
            !stored.getValue().equals(Topic.UNKNOWN_ID) && !topic.id().equals(Topic.UNKNOWN_ID);
        if (known && !topic.id().equals(stored.getValue())) {
          long offsets = run.topics().offsetsUsed(topic);
          throw offsets == 0 || allOffsets() < earlier.orders()
              ? recreated(topic.name(), offsets)
              : mayBeCopy(topic.name());
        }
        identified &= known;
      }
      if (!identified && allOffsets() < earlier.orders()) {
        throw recreated(String.join(" or ", earlier.topicIds().keySet()), allOffsets());
      }
    }

    private long allOffsets() {
      return earlier.topicIds().keySet().stream()
          .flatMap(name -> run.topics().find(name).stream())
          .mapToLong(run.topics()::offsetsUsed)
          .sum();
    }

    private RefusalException deleted(String topic) {
      return Refusals.unlike(earlier, "their topic " + topic + " has since been deleted", ifGone());
    }

    /** A mirror that is behind also has too few offsets, and holds some of the orders. */
    private RefusalException recreated(String topic, long offsets) {
      return offsets == 0
          ? Refusals.unlike(
              earlier, "their topic " + topic + " has since been deleted and re-created", ifGone())
          : Refusals.unlike(
              earlier,
              "their topic " + topic + " has been re-created, or is another topic of that name",
              "It has too few offsets to hold them all. If `consume` shows none of them there, then"
                  + " "
                  + startAgain());
    }

    private RefusalException mayBeCopy(String topic) {
      return Refusals.unlike(
          earlier,
          "topic " + topic + " has another id than the topic that they went to",
          "It may be a copy that still holds them, as on a mirror of the cluster. To find out, look for them with `%s`. If any is there, a new start would send it twice. In that case send only the orders that the topic lacks, under a new --load-id. If none is there, then %s"
              .formatted(
                  run.cluster().settings().commands().of("consume", "-t", topic), startAgain()));
    }

    private String ifGone() {
      return (earlier.topicIds().size() == 1 ? "They" : "Its orders")
          + " were deleted with it, so "
          + startAgain();
    }

    private String startAgain() {
      if (earlier.topicIds().size() > 1) {
        return "load this topic's orders alone, and any that were not yet sent, under a new"
            + " --load-id. Do not load the whole input again, because that would double the"
            + " other topics' orders";
      }
      String loadTopic = run.job().check().loadTopic();
      List<String> flags =
          loadTopic.equals(Load.DEFAULT_TOPIC) ? List.of() : List.of("--load-topic", loadTopic);
      return "to load the input from its start, give a new --load-id, or first run `"
          + run.cluster().settings().commands().forget(earlier.loadId(), flags)
          + "`";
    }
  }
}
