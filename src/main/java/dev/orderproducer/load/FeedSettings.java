package dev.orderproducer.load;

import dev.orderproducer.order.WireFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What every run of a feed must keep to.
 *
 * @param flags those that shape the orders, by name
 * @param schemas the latest that was used for each topic's keys and values; none where they are
 *     plain
 */
public record FeedSettings(
    SortedMap<String, String> topicIds,
    @Nullable String partitioner,
    SortedMap<String, String> flags,
    SchemaHistory schemas) {

  /** A feed that has committed nothing has only its flags. */
  public static FeedSettings of(SortedMap<String, String> flags) {
    return new FeedSettings(Collections.emptySortedMap(), null, flags, SchemaHistory.PLAIN);
  }

  public FeedSettings withFlags(SortedMap<String, String> ofRun) {
    return new FeedSettings(topicIds, partitioner, ofRun, schemas);
  }

  /** The settings once a file has been committed with this checkpoint. */
  public FeedSettings after(Checkpoint file, SchemaHistory used) {
    SortedMap<String, String> allTopics = new TreeMap<>(topicIds);
    allTopics.putAll(file.topicIds());
    List<SchemaUse> uses = new ArrayList<>(schemas.uses());
    uses.removeIf(use -> file.topicIds().containsKey(use.topic()));
    for (String topic : file.topicIds().keySet()) {
      for (WireFormat.Part part : List.of(WireFormat.Part.VALUE, WireFormat.Part.KEY)) {
        used.latest(topic, part).ifPresent(use -> uses.add(use.startingAt(0)));
      }
    }
    return new FeedSettings(
        allTopics,
        partitioner != null ? partitioner : file.partitioner(),
        flags,
        new SchemaHistory(uses, used.flags()));
  }

  public EarlierRuns earlierRuns(String loadId, long ordersSent) {
    return new EarlierRuns(loadId, ordersSent, topicIds, partitioner, schemas, true);
  }
}
