package dev.orderproducer.load;

import dev.orderproducer.settings.SuggestedCommands;
import java.util.List;

/**
 * The ways on for a load whose topic is not the one that it wrote to. Starting again is right only
 * if the orders are gone, and a mirror of the cluster has them under another topic id.
 */
record ReplacedTopic(EarlierRuns earlier, SuggestedCommands commands, String loadTopic) {
  String adviceIfGone() {
    return (hasOneTopic() ? "They" : "Its orders") + " were deleted with it, so " + startAgain();
  }

  /** A mirror that is behind also has too few offsets, and holds some of the orders. */
  String adviceIfTooSmall() {
    return "It has too few offsets to hold them all. If `consume` shows none of them there, then "
        + startAgain();
  }

  String adviceIfCopy(String topic) {
    return "It may be a copy that still holds them, as on a mirror of the cluster. To find out, look for them with `%s`. If any is there, a new start would send it twice. In that case send only the orders that the topic lacks, under a new --load-id. If none is there, then %s"
        .formatted(commands.of("consume", "-t", topic), startAgain());
  }

  private boolean hasOneTopic() {
    return earlier.topicIds().size() == 1;
  }

  private String startAgain() {
    if (!hasOneTopic()) {
      return "load this topic's orders alone, and any that were not yet sent, under a new"
          + " --load-id. Do not load the whole input again, because that would double the"
          + " other topics' orders";
    }
    List<String> flags =
        loadTopic.equals(Load.DEFAULT_TOPIC) ? List.of() : List.of("--load-topic", loadTopic);
    return "to load the input from its start, give a new --load-id, or first run `"
        + commands.forget(earlier.loadId(), flags)
        + "`";
  }
}
